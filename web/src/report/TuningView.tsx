import { measure, range } from "../format";
import type { Fate, Run, Tuning } from "../result";
import { Callout, Card, Facts, Notes } from "../ui/parts";
import { type Column, numbers, Table } from "../ui/Table";
import { t } from "../words";
import * as column from "./case-columns";
import { fullName, named, type NamedCase } from "./cases";
import { RunCharts } from "./RunCharts";
import { Failures } from "./RunView";

const fateNames = {
  failed: "wrong, or did not run",
  over_limit: "past a limit",
  no_effect: "no effect here",
  screened: "screened",
  raced: "raced",
  finalist: "finalist",
} as const satisfies Record<Fate, string>;

function Winner({ tuning, best }: { tuning: Tuning; best?: NamedCase }) {
  const why =
    tuning.front.length > 0
      ? "The search did not finish, so it names no winner."
      : "No case is right and within the limits.";
  if (!best) return <Callout tone="bad" title={t(why)} />;
  const { speedup } = tuning;
  return (
    <Callout
      tone={tuning.confirmed ? "good" : "warning"}
      title={t("Best: {0}, {1} ms", fullName(best), measure(best.latency_ms?.median))}
    >
      {speedup && tuning.baseline !== tuning.best && (
        <p>
          {t(
            "That is {0} times as fast as the file as given, on as many threads (95% interval {1}).",
            measure(speedup.ratio),
            range(speedup.ci95),
          )}
        </p>
      )}
      <p>
        {tuning.confirmed
          ? t("A fresh measurement beside its closest rivals confirmed it.")
          : t("Not confirmed: the lead changed in two fresh measurements.")}
      </p>
      <Notes notes={best.notes.filter((note) => note.startsWith("warning"))} />
    </Callout>
  );
}

function columns(best?: NamedCase): Column<NamedCase>[] {
  const base = best?.relative?.ratio;
  return [
    column.numberColumn(),
    column.modelColumn(),
    column.latencyColumn(),
    {
      ...numbers(t("Ratio"), t("to #{0}", best?.number ?? 1)),
      value: (item) => item.relative && item.relative.ratio / (base ?? 1),
    },
    column.errorColumn(),
    column.memoryColumn(),
    column.sizeColumn(),
    column.loadColumn(),
  ];
}

export function TuningView({ tuning }: { tuning: Run & Tuning }) {
  const cases = named(tuning.cases);
  const best = cases[tuning.best ?? -1];
  const front = tuning.front.map((index) => cases[index]!);
  const firstOfItsFile = (item: NamedCase) =>
    cases.find(({ model, status }) => model === item.model && status === item.status) === item;
  return (
    <>
      <Winner tuning={tuning} best={best} />
      {best && (
        <>
          <Card
            title={t("The front")}
            hint={t("Each is ahead of all faster ones in error, memory, size or load time.")}
          >
            <Table
              label={t("The front")}
              rows={front}
              columns={columns(best)}
              stress={(item) => item === best}
            />
          </Card>
          <Card title={t("In your app")}>
            <Facts facts={[[t("File"), best.model]]} />
            <code class="command">{tuning.recipe.join("\n")}</code>
          </Card>
          <RunCharts cases={front} inTurns={false} />
        </>
      )}
      <Failures cases={cases.filter(firstOfItsFile)} />
      <Card title={t("Cases")}>
        <Table
          label={t("Cases")}
          rows={cases}
          columns={[
            ...columns(best),
            { title: t("Got to"), value: (item) => t(fateNames[tuning.fates[item.number - 1]!]) },
          ]}
        />
      </Card>
    </>
  );
}
