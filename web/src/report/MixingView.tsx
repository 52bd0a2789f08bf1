import type { EChartsOption } from "echarts";
import { measure, percent } from "../format";
import type { MixedTry, Mixing } from "../result";
import { Chart } from "../ui/Chart";
import { logAxis, onLogAxis, seriesColour, symbol, valueAxis, withUnit } from "../ui/chart-style";
import { Badge, Card } from "../ui/parts";
import { filled, numbers, Table } from "../ui/Table";
import { t } from "../words";
import { outcome } from "./cases";
import { WithInterval } from "./WithInterval";

interface Search {
  model: string;
  mixing: Mixing;
}

function errorAgainst(
  searches: Search[],
  axis: string,
  place: (one: MixedTry) => number | undefined,
): EChartsOption {
  const drawn = ({ mixing }: Search) =>
    mixing.tries.filter((one) => one.rel_l2 != null && place(one) != null);
  const error = (one: MixedTry) => onLogAxis(one.rel_l2!);
  return {
    legend: {},
    tooltip: { valueFormatter: withUnit("") },
    xAxis: valueAxis(axis),
    yAxis: logAxis(t("relative L2 error"), searches.flatMap(drawn).map(error)),
    series: searches.map((search, index) => {
      const filledShape = symbol(index);
      const hollowShape = `empty${filledShape.charAt(0).toUpperCase()}${filledShape.slice(1)}`;
      return {
        type: "line",
        name: search.model,
        symbol: filledShape,
        symbolSize: 10,
        lineStyle: { width: 1, opacity: 0.4 },
        itemStyle: { color: seriesColour(index) },
        labelLayout: { hideOverlap: true },
        data: drawn(search).map((one) => ({
          value: [place(one)!, error(one)],
          symbol: one.status === "ok" ? filledShape : hollowShape,
          label: { show: true, color: seriesColour(index), formatter: String(one.kept) },
        })),
      };
    }),
  };
}

function Tries({ searches }: { searches: Search[] }) {
  const rows = searches.flatMap(({ model, mixing }) =>
    mixing.tries.map((one, index) => ({ ...one, model, isChosen: index === mixing.chosen })),
  );
  const verdict = ({ status }: MixedTry) => outcome({ status, accuracy: {} });
  return (
    <Table
      label={t("The search for mixed ports")}
      rows={rows}
      columns={filled(rows, [
        { title: t("Model"), name: true, value: (row) => row.model },
        { ...numbers(t("Layers kept"), "", String), value: (row) => row.kept },
        { ...numbers(t("Size"), "MB"), value: (row) => row.size_bytes / 2 ** 20 || null },
        { ...numbers(t("relative L2 error")), value: (row) => row.rel_l2 },
        { ...numbers(t("Agreement"), "", percent), value: (row) => row.agreement },
        {
          ...numbers(t("Speed"), t("times as fast as fp32")),
          value: (row) => row.speedup?.ratio,
          show: ({ speedup }) => <WithInterval value={speedup?.ratio} interval={speedup?.ci95} />,
        },
        {
          title: t("Verdict"),
          value: (row) => verdict(row)[1],
          show: (row) => (
            <>
              <Badge tone={verdict(row)[0]}>{verdict(row)[1]}</Badge> {row.isChosen && t("chosen")}
            </>
          ),
        },
      ])}
    />
  );
}

export function MixingView({ searches }: { searches: Search[] }) {
  if (searches.length === 0) return null;
  const kept = searches.flatMap(({ model, mixing }) =>
    mixing.kept.map((layer) => ({ ...layer, model })),
  );
  const isTimed = searches.some(({ mixing }) => mixing.tries.some((one) => one.speedup));
  return (
    <>
      <Card
        title={t("The search for mixed ports")}
        hint={t(
          "Each point is a file that was tried, with the number of layers that it keeps in float. Hollow ones do not pass.",
        )}
      >
        <Chart
          title={t(isTimed ? "Error against speed" : "Error against layers kept")}
          wide
          option={
            isTimed
              ? errorAgainst(searches, t("times as fast as fp32"), (one) => one.speedup?.ratio)
              : errorAgainst(searches, t("Layers kept"), (one) => one.kept)
          }
        />
        <Tries searches={searches} />
      </Card>
      {kept.length > 0 && (
        <Card
          title={t("Layers kept in float")}
          hint={t("Harm is the outputs' relative error when that layer alone is rounded.")}
        >
          <Table
            label={t("Layers kept in float")}
            rows={kept}
            columns={[
              { title: t("Model"), name: true, value: (row) => row.model },
              { title: t("Node"), name: true, value: (row) => row.name },
              { title: t("Type"), value: (row) => row.op_type },
              {
                ...numbers(t("Harm")),
                value: (row) => row.harm ?? Infinity,
                show: (row) => (row.harm == null ? "NaN/Inf" : measure(row.harm)),
              },
            ]}
          />
        </Card>
      )}
    </>
  );
}
