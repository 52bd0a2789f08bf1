import type { EChartsOption } from "echarts";
import type { SizeCurve } from "../result";
import { Chart } from "../ui/Chart";
import { colour, seriesColour, symbol, valueAxis, withUnit } from "../ui/chart-style";
import { Card } from "../ui/parts";
import { numbers, Table } from "../ui/Table";
import { t } from "../words";
import { fullName, type NamedCase, signs } from "./cases";

function lines(curves: SizeCurve[], axis: string, cases: NamedCase[]): EChartsOption {
  return {
    legend: {},
    tooltip: { trigger: "axis", valueFormatter: withUnit("ms") },
    xAxis: { ...valueAxis(axis), minInterval: 1 },
    yAxis: valueAxis("ms"),
    series: curves.map((curve, index) => ({
      type: "line",
      name: fullName(curve),
      symbol: symbol(index),
      symbolSize: 8,
      itemStyle: { color: seriesColour(index) },
      data: curve.points.map(({ size, latency_ms, case_index }) => {
        const sign = signs[cases[case_index]!.status];
        const label = { show: Boolean(sign), color: colour("bad"), formatter: sign };
        return { value: [size, latency_ms], label };
      }),
    })),
  };
}

export function SizesView({ curves, cases }: { curves: SizeCurve[]; cases: NamedCase[] }) {
  const axes = [...new Set(curves.map(({ axis }) => axis))];
  const samples = cases.flatMap(({ brief, timed_samples }) =>
    timed_samples.map((sample) => ({ ...sample, brief })),
  );
  const chart = (axis: string) => {
    const name = axis || t("input values");
    const own = curves.filter((curve) => curve.axis === axis);
    return (
      <Chart
        title={t("Latency against {0}", name)}
        height={270}
        wide={axes.length === 1}
        option={lines(own, name, cases)}
      />
    );
  };
  return (
    <>
      {axes.length > 0 && (
        <Card title={t("Latency against size")}>
          <div class="charts">{axes.map(chart)}</div>
        </Card>
      )}
      {samples.length > 0 && (
        <Card
          title={t("Timed samples")}
          hint={t("A case's latency is the mean over these samples.")}
        >
          <Table
            label={t("Timed samples")}
            rows={samples}
            order={{ column: 3, descending: true }}
            columns={[
              { title: t("Case"), name: true, value: (row) => row.brief },
              { title: t("Sample"), name: true, value: (row) => row.name },
              { ...numbers(t("Size"), t("input values"), String), value: (row) => row.size },
              { ...numbers(t("Latency"), "ms"), value: (row) => row.median_ms },
            ]}
          />
        </Card>
      )}
    </>
  );
}
