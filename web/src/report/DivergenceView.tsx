import type { EChartsOption, ScatterSeriesOption } from "echarts";
import { fileName, shape } from "../format";
import type { Divergence, Layer, LayerName } from "../result";
import { Chart } from "../ui/Chart";
import { colour, logAxis, valueAxis, withUnit } from "../ui/chart-style";
import { Badge, Callout, Card, type Tone } from "../ui/parts";
import { numbers, Table } from "../ui/Table";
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

const name = (layer: LayerName) => `${layer.tensor} (${layer.type})`;
const names = (layers: LayerName[]) =>
  layers.slice(0, 8).map(name).join(", ") + (layers.length > 8 ? ", …" : "");

function errorByLayer(rows: Row[]): EChartsOption {
  const series = Object.entries(looks).flatMap(([state, [tone, symbol]]): ScatterSeriesOption[] => {
    const data = rows
      .filter((row) => row.state === state && row.rel_l2 != null)
      .map((row) => ({ name: name(row), value: [row.number, Math.max(row.rel_l2!, 1e-8)] }));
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
  return {
    legend: {},
    tooltip: { valueFormatter: withUnit("") },
    xAxis: { ...valueAxis(t("layer, in graph order")), minInterval: 1 },
    yAxis: logAxis(t("relative L2 error")),
    series,
  };
}

function Answer({ divergence }: { divergence: Divergence }) {
  const { first, layers, accuracy, first_non_finite, beyond_fp16 } = divergence;
  const found = layers.filter((layer) => layer.counterpart).length;
  const tone = first ? "bad" : accuracy.verdict === "pass" ? "good" : "warning";
  return (
    <Callout
      tone={tone}
      title={first ? t("First wrong layer: {0}", name(first)) : t("No layer goes wrong")}
    >
      {first && (
        <p>
          {first.reason} <strong>{first.suspect}</strong>
        </p>
      )}
      {first && first.fused.length > 0 && (
        <p>
          {t(
            "The model fuses these or hides all but the last, so any may be the cause: {0}.",
            names([...first.fused, layers[first.layer]!]),
          )}
        </p>
      )}
      {first_non_finite && <p>{t("First NaN or Inf: {0}.", name(first_non_finite))}</p>}
      {beyond_fp16.length > 0 && <p>{t("Values beyond fp16's range: {0}.", names(beyond_fp16))}</p>}
      {!first && <Reasons accuracy={accuracy} />}
      <p>
        {t(
          "{0} of the {1} tensors of {2} were found in {3}.",
          found,
          layers.length,
          fileName(divergence.reference),
          fileName(divergence.model),
        )}
      </p>
    </Callout>
  );
}

export function DivergenceView({ divergence }: { divergence: Divergence }) {
  const rows = divergence.layers.map((layer, index) => ({ ...layer, number: index + 1 }));
  return (
    <>
      <Answer divergence={divergence} />
      <Card
        title={t("Layers")}
        hint={t(
          "An error that jumps is the layer's own. A layer is unmatched where it is fused, or too wrong to recognise.",
        )}
      >
        <Chart title={t("Error by layer")} height={300} option={errorByLayer(rows)} />
        <Table
          label={t("Layers")}
          rows={rows}
          filter
          stress={(row) => row.number - 1 === divergence.first?.layer}
          columns={[
            { ...numbers("#", "", String), value: (row) => row.number },
            { title: t("Tensor"), name: true, value: (row) => row.tensor },
            { title: t("Type"), value: (row) => row.type },
            {
              title: t("State"),
              value: (row) => t(row.state),
              show: (row) => <Badge tone={looks[row.state][0]}>{t(row.state)}</Badge>,
            },
            { ...numbers(t("Relative L2")), value: (row) => row.rel_l2 },
            { ...numbers(t("Inherited")), value: (row) => row.inherited },
            { title: t("Shape"), value: (row) => shape(row.shape) },
            { title: t("In the model"), name: true, value: (row) => row.counterpart?.tensor },
          ]}
        />
      </Card>
      <AccuracyView
        candidates={[{ label: fileName(divergence.model), accuracy: divergence.accuracy }]}
      />
    </>
  );
}
