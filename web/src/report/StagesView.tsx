import type { EChartsOption } from "echarts";
import type { Stages } from "../result";
import { Chart } from "../ui/Chart";
import { barsHeight, nameAxis, valueAxis, withUnit } from "../ui/chart-style";
import { Card, Facts } from "../ui/parts";
import { type Column, numbers, Table } from "../ui/Table";
import { type Phrase, t } from "../words";
import type { NamedCase } from "./cases";
import { WithInterval } from "./WithInterval";

const stages: [keyof Stages, string, Phrase][] = [
  ["load_model", "LoadModel", "Reading the file and building the runtime's session."],
  ["init_tensors", "InitTensors", "Sizing and allocating the tensors, and setting the inputs."],
  ["run_model", "RunModel", "The first inference after loading."],
  ["get_result", "GetResult", "Reading its outputs."],
  ["unload", "Unload", "Releasing the session."],
  ["sum", "Sum", "The five stages of one round."],
];

function stacked(cases: NamedCase[]): EChartsOption {
  return {
    legend: {},
    tooltip: { trigger: "axis", valueFormatter: withUnit("ms") },
    xAxis: valueAxis("ms"),
    yAxis: nameAxis(cases.map((item) => item.brief)),
    series: stages.slice(0, -1).map(([key, name]) => ({
      type: "bar",
      name,
      stack: "sum",
      barWidth: 16,
      data: cases.map((item) => item.stages_ms![key]?.avg),
    })),
  };
}

export function StagesView({ cases }: { cases: NamedCase[] }) {
  if (cases.length === 0) return null;
  const columns = stages.map(([key, name]): Column<NamedCase> => ({
    ...numbers(name, "ms"),
    value: (item) => item.stages_ms![key]?.avg,
    show: (item) => {
      const spread = item.stages_ms![key];
      return spread && <WithInterval value={spread.avg} interval={[spread.min, spread.max]} />;
    },
  }));
  return (
    <Card
      title={t("Cold stages")}
      hint={t("The mean over the rounds; below it, the least and the most.")}
    >
      <Chart
        title={t("From the file to the first result")}
        patterns
        height={barsHeight(cases.map((item) => item.brief))}
        option={stacked(cases)}
      />
      <Table
        label={t("Cold stages")}
        rows={cases}
        columns={[{ title: t("Case"), name: true, value: (item) => item.brief }, ...columns]}
      />
      <details>
        <summary>{t("What each stage covers")}</summary>
        <Facts facts={stages.map(([, name, meaning]) => [name, t(meaning)])} />
      </details>
    </Card>
  );
}
