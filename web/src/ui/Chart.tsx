import type { EChartsOption } from "echarts";
import { BarChart, CustomChart, LineChart, ScatterChart } from "echarts/charts";
import {
  AriaComponent,
  GridComponent,
  LegendComponent,
  TooltipComponent,
} from "echarts/components";
import { type EChartsType, init, use } from "echarts/core";
import { CanvasRenderer } from "echarts/renderers";
import { useEffect, useRef } from "preact/hooks";
import { t } from "../words";
import { colour, palette } from "./chart-style";
import { save } from "./parts";

use([
  BarChart,
  CustomChart,
  LineChart,
  ScatterChart,
  AriaComponent,
  GridComponent,
  LegendComponent,
  TooltipComponent,
  CanvasRenderer,
]);

interface Props {
  title: string;
  hint?: string;
  option: EChartsOption;
  height?: number;
  wide?: boolean;
  /** Gives each series of bars a pattern as well as a colour. */
  patterns?: boolean;
}

function styled({ option, patterns }: Props): EChartsOption {
  const text = { color: colour("muted"), fontFamily: getComputedStyle(document.body).fontFamily };
  return {
    animation: false,
    color: palette(),
    textStyle: text,
    aria: { enabled: patterns, label: { enabled: false }, decal: { show: patterns } },
    grid: {
      left: 8,
      right: 20,
      top: option.legend ? 38 : 14,
      bottom: 8,
      outerBoundsMode: "same",
      outerBoundsContain: "all",
    },
    ...option,
    legend: {
      show: Boolean(option.legend),
      type: "scroll",
      top: 0,
      left: 0,
      itemHeight: 10,
      itemWidth: 18,
      textStyle: text,
      pageTextStyle: text,
      pageIconColor: colour("accent"),
      pageIconInactiveColor: colour("line"),
      pageIconSize: 10,
      ...option.legend,
    },
    tooltip: {
      confine: true,
      backgroundColor: colour("card"),
      borderColor: colour("line"),
      textStyle: { color: colour("text") },
      ...option.tooltip,
    },
  };
}

export function Chart(props: Props) {
  const box = useRef<HTMLDivElement>(null);
  const chart = useRef<EChartsType>();
  useEffect(() => {
    const made = (chart.current = init(box.current));
    const observer = new ResizeObserver(() => made.resize());
    observer.observe(box.current!);
    return () => {
      observer.disconnect();
      made.dispose();
    };
  }, []);
  useEffect(() => chart.current?.setOption(styled(props), true));

  const saveImage = () =>
    save(
      `${props.title}.png`,
      chart.current!.getDataURL({ pixelRatio: 2, backgroundColor: colour("card") }),
    );
  return (
    <figure class={props.wide ? "wide" : undefined}>
      <figcaption>
        <h3>{props.title}</h3>
        <button
          type="button"
          class="quiet"
          aria-label={`${t("Save image")}: ${props.title}`}
          onClick={saveImage}
        >
          {t("Save image")}
        </button>
      </figcaption>
      <div ref={box} role="img" aria-label={props.title} style={{ height: props.height ?? 260 }} />
      {props.hint && <p class="hint">{props.hint}</p>}
    </figure>
  );
}
