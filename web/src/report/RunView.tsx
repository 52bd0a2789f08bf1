import { measure, range, shapes } from "../format";
import type { Run } from "../result";
import { Badge, Callout, Card, Facts, Notes } from "../ui/parts";
import { type Column, numbers, Table } from "../ui/Table";
import { t } from "../words";
import { AccuracyView, Reasons } from "./AccuracyView";
import * as column from "./case-columns";
import { checked, fullName, named, type NamedCase, outcome } from "./cases";
import { HeatView } from "./HeatView";
import { RunCharts } from "./RunCharts";
import { StagesView } from "./StagesView";
import { WithInterval } from "./WithInterval";

function Winner({ run, cases }: { run: Run; cases: NamedCase[] }) {
  const { ranking } = run;
  const best = ranking && cases[ranking.fastest];
  if (!best) {
    if (cases.some((item) => item.status === "ok")) {
      return (
        <Callout
          tone="muted"
          title={t("No warm inference was timed, so the cases are not ranked.")}
        />
      );
    }
    const ran = cases.some((item) => item.status === "inaccurate");
    return (
      <Callout tone="bad" title={t(ran ? "No case gave the right result." : "No case ran.")} />
    );
  }
  const timed = (item: NamedCase) => `${fullName(item)}, ${measure(item.latency_ms?.median)} ms`;
  const unchecked = !best.accuracy && (
    <p>{t("Accuracy was not checked: there was no reference.")}</p>
  );
  if (ranking.tied.length > 0) {
    const title = best.latency_ms?.ci95
      ? "The fastest cases cannot be told apart"
      : "Too few rounds to tell which is fastest: it takes six";
    return (
      <Callout tone="warning" title={t(title)}>
        <Notes notes={[best, ...ranking.tied.map((index) => cases[index]!)].map(timed)} />
        {unchecked}
      </Callout>
    );
  }
  const next = cases[ranking.runner_up ?? -1];
  const title = best.accuracy
    ? next
      ? "Fastest right case: {0}"
      : "The only right case: {0}"
    : next
      ? "Fastest: {0}"
      : "The only timed case: {0}";
  return (
    <Callout tone={best.accuracy ? "good" : "muted"} title={t(title, timed(best))}>
      {next && ranking.lead && (
        <p>
          {t(
            "Next is {0}, which takes {1} times as long (95% interval {2}).",
            fullName(next),
            measure(ranking.lead.ratio),
            range(ranking.lead.ci95),
          )}
        </p>
      )}
      {unchecked}
    </Callout>
  );
}

export function Failures({ cases }: { cases: NamedCase[] }) {
  const groups = [
    ["inaccurate", "bad", "Wrong results: {0}"],
    ["error", "bad", "Did not run: {0}"],
    ["unavailable", "muted", "Unavailable here: {0}"],
  ] as const;
  return groups.map(([status, tone, title]) => {
    const members = cases.filter((item) => item.status === status);
    if (members.length === 0) return null;
    return (
      <Callout tone={tone} title={t(title, members.length)}>
        {members.map((item) => (
          <div class="reason">
            <strong>{fullName(item)}</strong>
            {item.error && <p>{item.error}</p>}
            {item.accuracy && <Reasons accuracy={item.accuracy} />}
          </div>
        ))}
      </Callout>
    );
  });
}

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
      ...numbers(t("Ratio"), t("to #{0}", base)),
      value: (item) => item.relative?.ratio,
      show: (item) => <WithInterval value={item.relative?.ratio} interval={item.relative?.ci95} />,
    },
    { ...numbers("p90", "ms"), value: (item) => item.latency_ms?.p90 },
    column.loadColumn(),
    { ...numbers(t("Cold sum"), "ms"), value: (item) => item.stages_ms?.sum.avg },
    column.memoryColumn(),
  ];
}

function Details({ item }: { item: NamedCase }) {
  const load = (ms: number | null) => ms != null && `${measure(ms)} ms`;
  return (
    <details>
      <summary>
        {item.number}. {fullName(item)}
      </summary>
      <Facts
        facts={[
          [t("File"), item.model],
          [t("Runtime"), `${item.backend} ${item.runtime_version}`],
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
      <Notes notes={[...item.notes, ...(item.accuracy?.notes ?? [])]} />
    </details>
  );
}

export function RunView({ run }: { run: Run }) {
  const cases = named(run.cases);
  const warnings = cases.flatMap((item) =>
    item.notes.filter((note) => /^warning|^outputs drift|test double/.test(note)),
  );
  return (
    <>
      <Winner run={run} cases={cases} />
      <Failures cases={cases} />
      {warnings.length > 0 && (
        <Callout tone="warning" title={t("Warnings")}>
          <Notes notes={[...new Set(warnings)]} />
        </Callout>
      )}
      <Card
        title={t("Cases")}
        hint={t(
          "Latency is the warm median; below it stands its 95% interval. Load and the cold sum are means over the rounds.",
        )}
      >
        <Table
          label={t("Cases")}
          rows={cases}
          columns={columns(cases)}
          stress={(item) =>
            item.number - 1 === run.ranking?.fastest && run.ranking.tied.length === 0
          }
        />
      </Card>
      <RunCharts cases={cases} />
      <HeatView cases={cases} />
      <StagesView cases={cases.filter((item) => item.stages_ms)} />
      {checked(cases).length > 0 && <AccuracyView candidates={checked(cases)} />}
      <Card title={t("What was done for each case")}>
        {cases.map((item) => (
          <Details item={item} />
        ))}
      </Card>
    </>
  );
}
