import type { Fate, Tuning } from "../result";
import { say } from "../say";
import { Card, Facts } from "../ui/parts";
import { type Column, filled, numbers, Table } from "../ui/Table";
import { t } from "../words";
import * as column from "./case-columns";
import { checked, named, type NamedCase } from "./cases";
import { RunCharts } from "./RunCharts";
import { StreamView } from "./StreamView";
import { TaskView } from "./TaskView";

const fateNames = {
  failed: "wrong, or did not run",
  over_limit: "past a limit",
  no_effect: "no effect here",
  screened: "screened",
  raced: "raced",
  finalist: "finalist",
} as const satisfies Record<Fate, string>;

function Dropped({ tuning, cases }: { tuning: Tuning; cases: NamedCase[] }) {
  if (tuning.dropped.length === 0) return null;
  return (
    <Card title={t("Files that are out")}>
      {tuning.dropped.map((why) => (
        <div class="reason">
          <strong>{why.cases.map((index) => cases[index]?.label.model).join(", ")}</strong>
          <p>{say(why)}</p>
        </div>
      ))}
    </Card>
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

export function TuningView({ tuning }: { tuning: Tuning }) {
  const cases = named(tuning.cases);
  const best = cases[tuning.best ?? -1];
  const front = tuning.front.map((index) => cases[index]!);
  return (
    <>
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
          <StreamView cases={front} />
          <TaskView candidates={checked([best])} />
          <RunCharts cases={front} inTurns={false} />
        </>
      )}
      <Dropped tuning={tuning} cases={cases} />
      <Card title={t("Cases")}>
        <Table
          label={t("Cases")}
          rows={cases}
          columns={[
            ...filled(cases, columns(best)),
            { title: t("Got to"), value: (item) => t(fateNames[tuning.fates[item.number - 1]!]) },
          ]}
        />
      </Card>
    </>
  );
}
