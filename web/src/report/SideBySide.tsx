// The runs of several machines or days.
import type { EChartsOption } from "echarts";
import { fileName, shapes } from "../format";
import { type Case, isRun, type Result } from "../result";
import { Chart } from "../ui/Chart";
import { barsHeight, nameAxis, valueAxis, withUnit } from "../ui/chart-style";
import { Badge, Card } from "../ui/parts";
import { type Column, numbers, Table } from "../ui/Table";
import { t } from "../words";
import { outcome } from "./cases";
import { WithInterval } from "./WithInterval";

interface Row {
  name: string;
  shape: string;
  cases: (Case | undefined)[];
}

function rowsOf(results: Result[]): Row[] {
  const rows: Row[] = [];
  results.forEach((result, column) => {
    for (const item of isRun(result) ? result.cases : []) {
      const name = [
        fileName(item.model),
        item.device,
        t(item.threads === 1 ? "{0} thread" : "{0} threads", item.threads),
        item.precision,
      ].join(" · ");
      const shape = shapes(item.inputs);
      const fits = (row: Row) =>
        row.name === name && !row.cases[column] && (!shape || !row.shape || shape === row.shape);
      if (!rows.some(fits)) rows.push({ name, shape, cases: [] });
      rows.find(fits)!.cases[column] = item;
    }
  });
  return rows;
}

export function SideBySide({ results, labels }: { results: Result[]; labels: string[] }) {
  const rows = rowsOf(results);
  if (rows.length === 0) return null;
  const option: EChartsOption = {
    legend: {},
    tooltip: { trigger: "axis", valueFormatter: withUnit("ms") },
    xAxis: valueAxis("ms"),
    yAxis: nameAxis(rows.map(({ name }) => name)),
    series: labels.map((name, column) => ({
      type: "bar",
      name,
      barMaxWidth: 16,
      data: rows.map(({ cases }) => cases[column]?.latency_ms?.median),
    })),
  };
  const columns = labels.map((label, column): Column<Row> => ({
    ...numbers(label, "ms"),
    value: ({ cases }) => cases[column]?.latency_ms?.median,
    show: ({ cases: { [column]: item } }) => (
      <>
        {item && item.status !== "ok" && <Badge tone={outcome(item)[0]}>{outcome(item)[1]}</Badge>}{" "}
        <WithInterval value={item?.latency_ms?.median} interval={item?.latency_ms?.ci95} />
      </>
    ),
  }));
  return (
    <Card
      title={t("Side by side")}
      hint={t(
        "Separate runs also differ by the machine's drift, which their intervals do not cover.",
      )}
    >
      <Table
        label={t("Side by side")}
        rows={rows}
        columns={[
          { title: t("Case"), name: true, value: (row) => `${row.name} ${row.shape}` },
          ...columns,
        ]}
      />
      <Chart
        title={t("Latency")}
        patterns
        height={barsHeight(rows.length * Math.max(1, labels.length / 2), true)}
        option={option}
      />
    </Card>
  );
}
