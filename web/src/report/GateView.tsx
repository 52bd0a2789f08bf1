import type { Gate, GatePair, GateVerdict, Run } from "../result";
import { Badge, Callout, Card, type Tone } from "../ui/parts";
import { numbers, Table } from "../ui/Table";
import { t } from "../words";
import { AccuracyView } from "./AccuracyView";
import { checked, named } from "./cases";
import { RunCharts } from "./RunCharts";
import { Failures } from "./RunView";
import { WithInterval } from "./WithInterval";

const tones: Record<GateVerdict, Tone> = {
  pass: "good",
  inconclusive: "warning",
  regressed: "bad",
};

export function GateView({ gate }: { gate: Run & Gate }) {
  const cases = named(gate.cases);
  const latency = (index: number | null) => cases[index ?? -1]?.latency_ms?.median;
  const fresh = checked(gate.pairs.flatMap((pair) => cases[pair.new_case ?? -1] ?? []));
  return (
    <>
      <Callout tone={tones[gate.verdict]} title={`${t("Verdict")}: ${t(gate.verdict)}`}>
        {gate.pairs.map((pair) => (
          <p>
            {pair.name}: {pair.reason}
          </p>
        ))}
      </Callout>
      <Failures cases={cases} />
      <Card title={t("New against old")}>
        <Table<GatePair>
          label={t("New against old")}
          rows={gate.pairs}
          columns={[
            {
              title: t("Model"),
              name: true,
              value: (pair) => pair.name,
              show: (pair) => (
                <>
                  {pair.name}
                  <small class="below">{cases[pair.new_case ?? -1]?.settings}</small>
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
          ]}
        />
      </Card>
      <RunCharts cases={cases} inTurns={gate.pairs.length === 1} />
      {fresh.length > 0 && <AccuracyView candidates={fresh} />}
    </>
  );
}
