// The streams of a run: their speed, and their error over time.
import { measure, percent } from "../format";
import type { Stream } from "../result";
import { Chart } from "../ui/Chart";
import { colour, logAxis, onLogAxis, valueAxis, withUnit } from "../ui/chart-style";
import { Card } from "../ui/parts";
import { type Column, filled, numbers, Table } from "../ui/Table";
import { t } from "../words";
import * as column from "./case-columns";
import type { NamedCase } from "./cases";

const columns = (): Column<NamedCase>[] => [
  column.numberColumn(),
  column.modelColumn(),
  { ...numbers(t("Steps"), "", String), value: (item) => item.stream?.steps },
  {
    ...numbers(t("First bad step"), "", (step) => (step == null ? measure(step) : String(step))),
    value: (item) => item.stream?.first_bad_step,
  },
  { ...numbers(t("Real-time factor")), value: (item) => item.stream?.real_time_factor },
  { ...numbers(t("Late steps"), "", percent), value: (item) => item.stream?.missed_share },
];

function Errors({ item, stream }: { item: NamedCase; stream: Stream }) {
  const limit = onLogAxis(item.accuracy?.limits.rel_l2 ?? 0);
  const curves = stream.errors.map(({ output, rel_l2 }) => ({
    type: "line" as const,
    name: output,
    showSymbol: rel_l2.length === 1,
    data: rel_l2.map((error, index) => [index * stream.steps_per_point, onLogAxis(error)] as const),
  }));
  const points = curves.flatMap(({ data }) => data);
  const last = Math.max(...points.map(([step]) => step));
  return (
    <Chart
      title={t("Relative L2 error over time: {0}", item.brief)}
      hint={[
        stream.sample,
        stream.steps_per_point > 1 &&
          t("Each point is the largest of {0} steps.", stream.steps_per_point),
      ]
        .filter(Boolean)
        .join(" · ")}
      option={{
        legend: {},
        tooltip: { trigger: "axis", valueFormatter: withUnit("") },
        xAxis: { ...valueAxis(t("Step")), max: last, minInterval: 1 },
        yAxis: logAxis("", [limit, ...points.map(([, error]) => error)]),
        series: [
          ...curves.map((curve) => ({ ...curve, data: curve.data.map((point) => [...point]) })),
          {
            type: "line",
            name: t("The limit, {0}", measure(limit)),
            showSymbol: false,
            color: colour("muted"),
            lineStyle: { type: "dashed", width: 1 },
            data: [0, last].map((step) => [step, limit]),
          },
        ],
      }}
    />
  );
}

export function StreamView({ cases }: { cases: NamedCase[] }) {
  const streamed = cases.filter((item) => item.stream);
  if (streamed.length === 0) return null;
  return (
    <Card
      title={t("Streams")}
      hint={t(
        "Each case carries its own state. The real-time factor is a step's latency over the time that its hop lasts, and a late step takes longer than that.",
      )}
    >
      <Table label={t("Streams")} rows={streamed} columns={filled(streamed, columns())} />
      <div class="charts">
        {streamed.map(
          (item) => item.stream!.errors.length > 0 && <Errors item={item} stream={item.stream!} />,
        )}
      </div>
    </Card>
  );
}
