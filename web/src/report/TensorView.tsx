import type { EChartsOption } from "echarts";
import { element, elementOrNan, shape } from "../format";
import type { TensorSummary } from "../result";
import { Chart } from "../ui/Chart";
import { colour, valueAxis } from "../ui/chart-style";
import { Facts } from "../ui/parts";
import { t } from "../words";

function histogram({ histogram: counts, min, max }: TensorSummary): EChartsOption {
  const step = (max! - min!) / counts.length;
  const data = counts.map((count, bin) => [min! + (bin + 0.5) * step, count]);
  return {
    xAxis: valueAxis(t("value"), { scale: true }),
    yAxis: valueAxis(t("Count")),
    series: [{ type: "bar", data, barCategoryGap: 1, barMaxWidth: 40, color: colour("bar") }],
  };
}

export function TensorView({ tensor }: { tensor: TensorSummary }) {
  return (
    <>
      <Facts
        facts={[
          [t("Shape"), `${tensor.dtype} ${shape(tensor.shape)}`],
          [
            [t("Min"), t("Mean"), t("Max")].join(" / "),
            [tensor.min, tensor.mean, tensor.max].map(element).join(" / "),
          ],
          ["NaN / Inf", `${tensor.nan_count} / ${tensor.inf_count}`],
        ]}
      />
      {tensor.histogram.length > 0 && (
        <Chart
          title={t("Histogram")}
          height={200}
          hint={
            tensor.nan_count + tensor.inf_count > 0 ? t("NaN and Inf are left out.") : undefined
          }
          option={histogram(tensor)}
        />
      )}
      <ol class="values" aria-label={t("Values")}>
        {tensor.values.map((value, index) => (
          <li>
            <small>{tensor.offset + index}</small> {elementOrNan(value)}
          </li>
        ))}
      </ol>
    </>
  );
}
