import type { Gate, GatePair, GateVerdict } from "../result";
import { say, uncoded } from "../say";
import { Badge, Card, type Tone } from "../ui/parts";
import { filled, numbers, Table } from "../ui/Table";
import { t } from "../words";
import { AccuracyView } from "./AccuracyView";
import { checked, fullName, named, settings } from "./cases";
import { Failures } from "./Failures";
import { RunCharts } from "./RunCharts";
import { StreamView } from "./StreamView";
import { TaskView } from "./TaskView";
import { WithInterval } from "./WithInterval";

const tones: Record<GateVerdict, Tone> = {
  pass: "good",
  inconclusive: "warning",
  regressed: "bad",
};

/** The reason for each pair's verdict. */
export function PairReasons({ gate }: { gate: Gate }) {
  return gate.pairs.map((pair) => {
    const label = gate.cases[pair.new_case ?? -1]?.label;
    const name = label
      ? fullName({ name: pair.label, label: { ...label, model: pair.name } })
      : pair.label;
    return (
      <p>
        {t("{0}: ", name)}
        {say(pair.cause ?? uncoded(pair.reason))}
      </p>
    );
  });
}

export function GateView({ gate }: { gate: Gate }) {
  const cases = named(gate.cases);
  const latency = (index: number | null) => cases[index ?? -1]?.latency_ms?.median;
  const fresh = checked(gate.pairs.flatMap((pair) => cases[pair.new_case ?? -1] ?? []));
  return (
    <>
      <Failures cases={cases} />
      <Card title={t("New against old")}>
        <Table<GatePair>
          label={t("New against old")}
          rows={gate.pairs}
          columns={filled<GatePair>(gate.pairs, [
            {
              title: t("Model"),
              name: true,
              value: (pair) => pair.name,
              show: (pair) => (
                <>
                  {pair.name}
                  <small class="below">
                    {settings(cases[pair.new_case ?? pair.old_case ?? -1]?.label ?? {})}
                  </small>
                </>
              ),
            },
            { ...numbers(t("Old"), "ms"), value: (pair) => latency(pair.old_case) },
            { ...numbers(t("New"), "ms"), value: (pair) => latency(pair.new_case) },
            {
              ...numbers(t("Ratio")),
              value: (pair) => pair.ratio,
              show: (pair) => (
                <WithInterval value={pair.ratio ?? undefined} interval={pair.interval} />
              ),
            },
            {
              title: t("Verdict"),
              value: (pair) => pair.verdict,
              show: (pair) => <Badge tone={tones[pair.verdict]}>{t(pair.verdict)}</Badge>,
            },
          ])}
        />
      </Card>
      <StreamView cases={cases} />
      <TaskView candidates={fresh} />
      <RunCharts cases={cases} inTurns={gate.pairs.length === 1} />
      {fresh.length > 0 && <AccuracyView candidates={fresh} />}
    </>
  );
}
