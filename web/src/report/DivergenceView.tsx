import type { EChartsOption, LineSeriesOption, ScatterSeriesOption } from "echarts";
import { fileName, layerText, measure, shape } from "../format";
import type { Culprit, Divergence, Layer } from "../result";
import { Chart } from "../ui/Chart";
import { colour, logAxis, onLogAxis, valueAxis, withUnit } from "../ui/chart-style";
import { Badge, Callout, Card, Facts, type Tone } from "../ui/parts";
import { filled, numbers, Table } from "../ui/Table";
import { t } from "../words";
import { AccuracyView, Reasons } from "./AccuracyView";

type Row = Layer & { number: number };

const looks: Record<Layer["state"], [Tone, string]> = {
  agrees: ["good", "circle"],
  jumps: ["bad", "diamond"],
  inherits: ["warning", "triangle"],
  recovers: ["muted", "rect"],
  unmatched: ["muted", "none"],
};

/** A line through the first wrong layer, which has no point if it holds NaN. */
function markOf(number: number, { min, max }: { min: number; max: number }): LineSeriesOption {
  return {
    type: "line",
    name: t("first wrong layer"),
    data: [
      [number, min],
      [number, max],
    ],
    silent: true,
    symbol: "none",
    color: colour("bad"),
    lineStyle: { type: "dashed", width: 1 },
  };
}

function errorByLayer(rows: Row[], first: Culprit | null): EChartsOption {
  const series = Object.entries(looks).flatMap(([state, [tone, symbol]]): ScatterSeriesOption[] => {
    const data = rows
      .filter((row) => row.state === state && row.rel_l2 != null)
      .map((row) => ({
        name: layerText(row),
        value: [row.number, onLogAxis(row.rel_l2!)],
      }));
    if (data.length === 0) return [];
    return [
      {
        type: "scatter",
        name: t(state as Layer["state"]),
        data,
        symbol,
        symbolSize: state === "jumps" ? 16 : 8,
        color: colour(tone),
        encode: { tooltip: 1 },
      },
    ];
  });
  const errors = rows.flatMap(({ rel_l2 }) => (rel_l2 == null ? [] : onLogAxis(rel_l2)));
  const yAxis = logAxis(t("relative L2 error"), errors);
  return {
    legend: {},
    tooltip: { valueFormatter: withUnit("") },
    xAxis: { ...valueAxis(t("layer, in graph order")), minInterval: 1 },
    yAxis,
    series: first ? [...series, markOf(first.layer + 1, yAxis)] : series,
  };
}

export function DivergenceView({ divergence }: { divergence: Divergence }) {
  const { first, accuracy } = divergence;
  const rows = divergence.layers.map((layer, index) => ({ ...layer, number: index + 1 }));
  return (
    <>
      {!first && accuracy.verdict === "fail" && (
        <Callout tone="bad" title={t("Wrong outputs")}>
          <Reasons accuracy={accuracy} />
        </Callout>
      )}
      <Card
        title={t("Layers")}
        hint={t(
          "An error that jumps is the layer's own. A layer is unmatched where it is fused, or too wrong to recognise.",
        )}
      >
        <Facts
          facts={[
            [t("Reference"), divergence.reference],
            [t("Model"), divergence.model],
          ]}
        />
        <Chart title={t("Error by layer")} option={errorByLayer(rows, first)} />
        <Table
          label={t("Layers")}
          rows={rows}
          filter
          stress={(row) => row.number - 1 === first?.layer || row.tensor === first?.tensor}
          columns={filled(rows, [
            { ...numbers("#", "", String), value: (row) => row.number },
            { title: t("Tensor"), name: true, value: (row) => row.tensor },
            { title: t("Node"), name: true, value: (row) => row.operator },
            { title: t("Type"), value: (row) => row.type },
            {
              title: t("State"),
              value: (row) => t(row.state),
              show: (row) => <Badge tone={looks[row.state][0]}>{t(row.state)}</Badge>,
            },
            {
              ...numbers(t("Relative L2")),
              value: (row) => row.rel_l2,
              show: (row) =>
                row.rel_l2 == null && row.non_finite > 0 ? "NaN/Inf" : measure(row.rel_l2),
            },
            { ...numbers(t("Inherited")), value: (row) => row.inherited },
            { ...numbers(t("Added")), value: (row) => row.added },
            { title: t("Shape"), value: (row) => shape(row.shape) },
            { title: t("In the model"), name: true, value: (row) => row.counterpart?.tensor },
          ])}
        />
      </Card>
      <AccuracyView candidates={[{ label: fileName(divergence.model), accuracy }]} />
    </>
  );
}
