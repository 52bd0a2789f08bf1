// The five plots of one output. All their numbers come from the Result.
import type {
  CustomSeriesOption,
  EChartsOption,
  LineSeriesOption,
  ScatterSeriesOption,
} from "echarts";
import type { Distribution, Plots } from "../result";
import { colour, nameAxis, seriesColour, symbol, valueAxis, withUnit } from "../ui/chart-style";
import { t } from "../words";

export interface Plotted {
  label: string;
  plots: Plots;
}

const dashes = ["solid", "dashed", "dotted"] as const;

function curve({ density }: Distribution): [number, number][] {
  if (!density) return [];
  const step = (density.to - density.from) / (density.values.length - 1);
  return density.values.map((value, index) => [density.from + index * step, value]);
}

function distributions(all: Plotted[]) {
  return [
    { label: t("Reference"), values: all[0]!.plots.reference, tint: colour("muted") },
    ...all.map(({ label, plots }, index) => ({
      label,
      values: plots.output,
      tint: seriesColour(index),
    })),
  ];
}

function guide(
  points: number[][],
  tint: string,
  dash: (typeof dashes)[number] = "dashed",
): LineSeriesOption {
  return {
    type: "line",
    data: points,
    silent: true,
    showSymbol: false,
    z: 1,
    lineStyle: { color: tint, width: 1, type: dash },
  };
}

function diagonal(values: number[]): LineSeriesOption {
  return guide(
    [Math.min(...values), Math.max(...values)].map((end) => [end, end]),
    colour("muted"),
  );
}

/** The first `worst` points are drawn larger, and ringed. */
function cloud(label: string, index: number, points: number[][], worst = 0): ScatterSeriesOption {
  const ring = {
    symbolSize: 9,
    itemStyle: { borderColor: colour("text"), borderWidth: 1, opacity: 0.9 },
  };
  return {
    type: "scatter",
    name: label,
    symbol: symbol(index),
    symbolSize: 5,
    itemStyle: { color: seriesColour(index), opacity: 0.6 },
    data: points.map((value, place) => (place < worst ? { value, ...ring } : value)),
  };
}

const zip = (xs: number[], ys: number[]) => xs.map((x, index) => [x, ys[index]!]);

function plane(x: string, y: string, series: EChartsOption["series"]): EChartsOption {
  return {
    legend: {},
    tooltip: { valueFormatter: withUnit("") },
    xAxis: valueAxis(x, { scale: true }),
    yAxis: valueAxis(y, { scale: true }),
    series,
  };
}

export function density(all: Plotted[]): EChartsOption {
  const series = distributions(all).map(({ label, values, tint }, index): LineSeriesOption => ({
    type: "line",
    name: label,
    data: curve(values),
    symbol: "none",
    color: tint,
    lineStyle: { type: dashes[index], width: 2 },
    areaStyle: { opacity: index === 0 ? 0.15 : 0 },
  }));
  return { ...plane(t("value"), t("density"), series), yAxis: valueAxis(t("density")) };
}

export function scatter(all: Plotted[]): EChartsOption {
  return plane(t("Reference"), t("Output"), [
    diagonal(all.flatMap(({ plots }) => plots.points.reference)),
    ...all.map(({ label, plots: { points } }, index) =>
      cloud(label, index, zip(points.reference, points.output), points.worst),
    ),
  ]);
}

export function quantiles(all: Plotted[]): EChartsOption {
  return plane(t("Reference"), t("Output"), [
    diagonal(all[0]!.plots.reference.percentiles),
    ...all.map(({ label, plots }, index) =>
      cloud(label, index, zip(plots.reference.percentiles, plots.output.percentiles)),
    ),
  ]);
}

export function blandAltman(all: Plotted[]): EChartsOption {
  const series = all.flatMap(({ label, plots: { points, bland_altman } }, index) => {
    const pairs = zip(points.reference, points.output).map(([right = 0, own = 0]) => [
      (right + own) / 2,
      own - right,
    ]);
    const means = pairs.map(([mean = 0]) => mean);
    const level = (y: number, dash: "solid" | "dashed") =>
      guide(
        [
          [Math.min(...means), y],
          [Math.max(...means), y],
        ],
        seriesColour(index),
        dash,
      );
    return [
      cloud(label, index, pairs, points.worst),
      level(bland_altman.mean, "solid"),
      level(bland_altman.lower, "dashed"),
      level(bland_altman.upper, "dashed"),
    ];
  });
  return plane(t("mean of the two"), t("output − reference"), series);
}

export function violin(all: Plotted[]): EChartsOption {
  const rows = distributions(all);
  const shapes: CustomSeriesOption = {
    type: "custom",
    silent: true,
    encode: { x: [0, 1], y: 2 },
    data: rows.map(({ values }, row) => [
      values.density?.from ?? values.percentiles[0]!,
      values.density?.to ?? values.percentiles[100]!,
      row,
    ]),
    renderItem: ({ dataIndex: row }, api) => {
      const { values, tint } = rows[row]!;
      const x = (value: number) => api.coord([value, row])[0]!;
      const y = api.coord([0, row])[1]!;
      const points = curve(values);
      const reach = 70 / rows.length / Math.max(...points.map(([, height]) => height));
      const side = (sign: number) =>
        points.map(([value, height]) => [x(value), y + sign * height * reach]);
      const [low = 0, middle = 0, high = 0] = [25, 50, 75].map((percent) =>
        x(values.percentiles[percent]!),
      );
      return {
        type: "group",
        children: [
          {
            type: "polygon",
            shape: { points: [...side(1), ...side(-1).reverse()] },
            style: { fill: tint, stroke: tint, fillOpacity: 0.4 },
          },
          {
            type: "line",
            shape: { x1: low, y1: y, x2: high, y2: y },
            style: { stroke: colour("text"), lineWidth: 4 },
          },
          {
            type: "circle",
            shape: { cx: middle, cy: y, r: 3 },
            style: { fill: colour("card"), stroke: colour("text") },
          },
        ],
      };
    },
  };
  return {
    xAxis: valueAxis(t("value"), { scale: true }),
    yAxis: nameAxis(rows.map(({ label }) => label)),
    series: [shapes],
  };
}
