import { measure, shapes } from "../format";
import type { Run } from "../result";
import { Badge, Card, Facts } from "../ui/parts";
import { type Column, filled, numbers, Table } from "../ui/Table";
import { t } from "../words";
import { AccuracyView } from "./AccuracyView";
import * as column from "./case-columns";
import { checked, fullName, named, type NamedCase, outcome } from "./cases";
import { Failures } from "./Failures";
import { HeatView } from "./HeatView";
import { RoutineNotes } from "./RoutineNotes";
import { RunCharts } from "./RunCharts";
import { SizesView } from "./SizesView";
import { StagesView } from "./StagesView";
import { StreamView } from "./StreamView";
import { TaskView } from "./TaskView";
import { WithInterval } from "./WithInterval";

function columns(cases: NamedCase[]): Column<NamedCase>[] {
  const base = cases.find((item) => item.latency_ms)?.number ?? 1;
  return [
    column.numberColumn(),
    column.modelColumn(),
    {
      title: t("Verdict"),
      value: (item) => outcome(item)[1],
      show: (item) => (
        <>
          <Badge tone={outcome(item)[0]}>{outcome(item)[1]}</Badge>{" "}
          {item.accuracy?.outputs[0] && !item.accuracy.task && (
            <small class="below">{t("{0} limits", item.accuracy.precision)}</small>
          )}
          {item.latency_ms?.unstable && (
            <small class="below">
              <Badge tone="warning">{t("unstable")}</Badge>
            </small>
          )}
        </>
      ),
    },
    column.latencyColumn(),
    {
      ...numbers(t("Ratio"), cases[0]?.network ? t("in network") : t("to #{0}", base)),
      value: (item) => item.relative?.ratio,
      show: (item) => <WithInterval value={item.relative?.ratio} interval={item.relative?.ci95} />,
    },
    { ...numbers("p90", "ms"), value: (item) => item.latency_ms?.p90 },
    column.loadColumn(),
    { ...numbers(t("Cold sum"), "ms"), value: (item) => item.stages_ms?.sum.avg },
    column.memoryColumn(),
    ...(cases.some((item) => item.stages_ms) ? [] : [column.errorColumn()]),
  ];
}

function Details({ item, reference }: { item: NamedCase; reference?: string | null }) {
  const load = (ms: number | null) => ms != null && `${measure(ms)} ms`;
  return (
    <details>
      <summary>
        {item.number}. {fullName(item)}
      </summary>
      <Facts
        facts={[
          [t("File"), item.model],
          [t("Reference"), reference],
          [t("Runtime"), `${item.backend} ${item.runtime_version}`],
          [t("Weights"), item.weights],
          [t("Inputs"), shapes(item.inputs)],
          [t("Outputs"), shapes(item.outputs)],
          [
            t("In effect"),
            Object.entries(item.effective)
              .map((pair) => pair.join("="))
              .join(", "),
          ],
          [t("First load"), load(item.first_load_ms)],
          [t("Cached load"), load(item.cached_load_ms)],
          [t("Dump"), [item.dump_dir, ...item.artifacts].join(" ")],
        ]}
      />
      <RoutineNotes notes={[...item.notes, ...(item.accuracy?.notes ?? [])]} />
    </details>
  );
}

export function RunView({ run }: { run: Run }) {
  const cases = named(run.cases);
  const rivals = run.workloads.filter((workload) => workload.cases.length > 1);
  const rankings = [run, ...rivals].map(({ ranking }) => ranking);
  return (
    <>
      <Failures cases={cases} />
      <Card
        title={t("Cases")}
        hint={
          cases.some((item) => item.stages_ms)
            ? t(
                "Latency is the warm median; below it stands its 95% interval. Load and the cold sum are means over the rounds.",
              )
            : undefined
        }
      >
        <Table
          label={t("Cases")}
          rows={cases}
          columns={filled(cases, columns(cases))}
          stress={(item) =>
            rankings.some((one) => item.number - 1 === one?.fastest && one.tied.length === 0)
          }
        />
      </Card>
      <StreamView cases={cases} />
      <TaskView candidates={checked(cases)} />
      <SizesView curves={run.size_curves} cases={cases} />
      <RunCharts cases={cases} />
      <HeatView cases={cases} />
      <StagesView cases={cases.filter((item) => item.stages_ms)} />
      {checked(cases).length > 0 && <AccuracyView candidates={checked(cases)} />}
      <Card title={t("What was done for each case")}>
        {cases.map((item) => (
          <Details
            item={item}
            reference={run.workloads.find((one) => one.cases.includes(item.number - 1))?.reference}
          />
        ))}
      </Card>
    </>
  );
}
