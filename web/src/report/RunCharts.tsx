import type { CustomSeriesOption, EChartsOption } from "echarts";
import { measure } from "../format";
import type { Interval } from "../result";
import { Chart } from "../ui/Chart";
import {
  barsHeight,
  colour,
  logAxis,
  nameAxis,
  onLogAxis,
  seriesColour,
  symbol,
  valueAxis,
  withUnit,
} from "../ui/chart-style";
import { Card } from "../ui/parts";
import { t } from "../words";
import { largestError, type NamedCase, signs } from "./cases";

const marked = ({ status, brief }: NamedCase) => `${signs[status] ?? ""} ${brief}`.trim();
const colourOf = ({ status }: NamedCase) =>
  colour(status === "ok" ? "bar" : status === "unproven" ? "warning" : "bad");

/** An interval across each bar, and the bar's value beyond both. */
function whiskers(
  values: number[],
  intervals: (Interval | null | undefined)[],
): CustomSeriesOption {
  const style = { stroke: colour("text"), lineWidth: 1.5, fill: "none" };
  return {
    type: "custom",
    silent: true,
    z: 3,
    encode: { x: 0, y: 1 },
    data: values.map((value, row) => [(intervals[row]?.[1] ?? value) * 1.14, row]),
    renderItem: ({ dataIndex: row }, api) => {
      const value = values[row]!;
      const [low = 0, high = 0] = (intervals[row] ?? [value, value]).map(
        (end) => api.coord([end, row])[0]!,
      );
      const y = api.coord([value, row])[1]!;
      const points = [
        [low, y - 4],
        [low, y + 4],
        [low, y],
        [high, y],
        [high, y - 4],
        [high, y + 4],
      ];
      return {
        type: "group",
        children: [
          { type: "polyline", shape: { points }, style, ignore: !intervals[row] },
          {
            type: "text",
            style: {
              x: high + 6,
              y,
              text: measure(value),
              fill: colour("text"),
              verticalAlign: "middle",
            },
          },
        ],
      };
    },
  };
}

function bars(
  cases: NamedCase[],
  unit: string,
  values: number[],
  intervals: (Interval | null | undefined)[] = [],
): EChartsOption {
  const data = cases.map((item, row) => ({
    value: values[row],
    itemStyle: { color: colourOf(item) },
  }));
  return {
    tooltip: { valueFormatter: withUnit(unit) },
    xAxis: valueAxis(unit),
    yAxis: nameAxis(cases.map(marked)),
    series: [
      { type: "bar", data, barWidth: 16, itemStyle: { borderRadius: [0, 3, 3, 0] } },
      whiskers(values, intervals),
    ],
  };
}

function samples(cases: NamedCase[]): EChartsOption {
  // More points than this take a phone minutes to draw. Each case keeps its slowest sample too.
  const most = 8000 / cases.length;
  const pointsOf = (item: NamedCase) => {
    const points = item.turns.flatMap((turn) => {
      let time = turn.start_s;
      return turn.samples_ms.map((ms) => [(time += ms / 1000), ms] as [number, number]);
    });
    const step = Math.ceil(points.length / most);
    const slowest = points.reduce((ms, point) => Math.max(ms, point[1]), 0);
    return points.filter((point, index) => index % step === 0 || point[1] === slowest);
  };
  return {
    legend: {},
    tooltip: { show: false },
    xAxis: valueAxis(t("seconds since the start")),
    yAxis: logAxis(
      "ms",
      cases.flatMap((item) => item.turns.flatMap((turn) => turn.samples_ms)),
    ),
    series: cases.map((item, index) => ({
      type: "scatter",
      name: item.brief,
      data: pointsOf(item),
      symbol: symbol(index),
      symbolSize: 4,
      large: true,
      progressive: 0,
      itemStyle: { opacity: 0.65 },
    })),
  };
}

function speedAgainstError(cases: NamedCase[]): EChartsOption {
  const errors = cases.map((item) => onLogAxis(largestError(item)!));
  return {
    legend: {},
    tooltip: { valueFormatter: withUnit("") },
    xAxis: valueAxis(`${t("Latency")} (ms)`),
    yAxis: logAxis(t("relative L2 error"), errors),
    series: cases.map((item, index) => ({
      type: "scatter",
      name: marked(item),
      data: [[item.latency_ms!.median, errors[index]!]],
      symbol: symbol(index),
      symbolSize: 12,
      itemStyle: { color: seriesColour(index) },
      label: {
        show: true,
        position: "right",
        color: colour("text"),
        formatter: () => `${item.number} ${signs[item.status] ?? ""}`.trim(),
      },
    })),
  };
}

/** `inTurns` is false where the cases were measured at different times. */
export function RunCharts({ cases, inTurns = true }: { cases: NamedCase[]; inTurns?: boolean }) {
  const timed = cases.filter((item) => item.latency_ms);
  const sized = cases.filter((item) => item.peak_rss_mb != null);
  const judged = timed.filter((item) => largestError(item) !== undefined);
  if (timed.length + sized.length === 0) return null;
  return (
    <Card title={t("Speed and memory")}>
      <div class="charts">
        {timed.length > 0 && (
          <Chart
            title={t("Warm latency, with its 95% interval")}
            height={barsHeight(timed.map(marked))}
            option={bars(
              timed,
              "ms",
              timed.map((item) => item.latency_ms!.median),
              timed.map((item) => item.latency_ms!.ci95),
            )}
          />
        )}
        {sized.length > 0 && (
          <Chart
            title={t("Peak memory")}
            height={barsHeight(sized.map(marked))}
            option={bars(
              sized,
              "MB",
              sized.map((item) => item.peak_rss_mb!),
            )}
          />
        )}
        {timed.length > 0 && inTurns && (
          <Chart
            title={t("Samples over time")}
            height={270}
            wide={judged.length === 0}
            option={samples(timed)}
            hint={t(
              "A rise shared by all cases is the machine drifting or throttling; the ratios cancel it.",
            )}
          />
        )}
        {judged.length > 0 && (
          <Chart
            title={t("Speed against error")}
            height={270}
            option={speedAgainstError(judged)}
            hint={t(
              "The worst output of each case. Lower left is better; an exact result is drawn at 1e-8.",
            )}
          />
        )}
      </div>
    </Card>
  );
}
