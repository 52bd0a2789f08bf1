// The runs of several machines or days, in the rows that the Result gives.
import type { EChartsOption } from "echarts";
import { type Case, type CaseLabel, isRun, type Several, type SideBySideRow } from "../result";
import { Chart } from "../ui/Chart";
import { barsHeight, colour, nameAxis, valueAxis, withUnit } from "../ui/chart-style";
import { Badge, Card } from "../ui/parts";
import { type Column, numbers, Table } from "../ui/Table";
import { t } from "../words";
import { fullName, outcome, settings } from "./cases";
import { WithInterval } from "./WithInterval";

/** Its path and settings, as far as the row's name does not give them. */
function departures(item: Case, row: SideBySideRow, first: Case): string {
  const { device, threads, precision, options } = item.label;
  const parts = Object.entries({ device, threads, precision, options }).filter(
    ([key, part]) => part !== row.label[key as keyof CaseLabel],
  );
  return [
    item.model !== first.model && item.model,
    settings(Object.fromEntries(parts)),
    row.label.options && !options && t("no options"),
  ]
    .filter(Boolean)
    .join(", ");
}

export function SideBySide({ several, labels }: { several: Several; labels: string[] }) {
  const rows = several.side_by_side;
  if (rows.length === 0) return null;
  const caseAt = (row: SideBySideRow, column: number) => {
    const result = several.results[column]!;
    return isRun(result) ? result.cases[row.cases[column] ?? -1] : undefined;
  };
  const filled = [...labels.entries()].filter(([column]) =>
    rows.some((row) => caseAt(row, column)),
  );
  const wrong = { show: true, position: "right", formatter: "✕", color: colour("bad") } as const;
  const option: EChartsOption = {
    legend: {},
    tooltip: { trigger: "axis", valueFormatter: withUnit("ms") },
    xAxis: valueAxis("ms"),
    yAxis: nameAxis(rows.map(fullName)),
    series: filled.map(([column, name]) => ({
      type: "bar",
      name,
      barMaxWidth: 16,
      data: rows.map((row) => {
        const item = caseAt(row, column);
        return {
          value: item?.latency_ms?.median,
          label: item?.status === "inaccurate" ? wrong : undefined,
        };
      }),
    })),
  };
  const columns = filled.map(([column, label]): Column<SideBySideRow> => ({
    ...numbers(label, "ms"),
    value: (row) => caseAt(row, column)?.latency_ms?.median,
    show: (row) => {
      const item = caseAt(row, column);
      if (!item) return "–";
      const first = caseAt(
        row,
        row.cases.findIndex((index) => index !== null),
      )!;
      return (
        <>
          {item.status !== "ok" && <Badge tone={outcome(item)[0]}>{outcome(item)[1]}</Badge>}{" "}
          <WithInterval value={item.latency_ms?.median} interval={item.latency_ms?.ci95} />
          <small class="below">{departures(item, row, first)}</small>
        </>
      );
    },
  }));
  return (
    <Card title={t("Side by side")}>
      <Table
        label={t("Side by side")}
        rows={rows}
        columns={[{ title: t("Case"), name: true, value: fullName }, ...columns]}
      />
      <Chart
        title={t("Latency")}
        patterns
        height={barsHeight(rows.map(fullName), filled.length)}
        option={option}
      />
    </Card>
  );
}
