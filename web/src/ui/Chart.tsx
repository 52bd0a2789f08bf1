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
import { useEffect, useRef, useState } from "preact/hooks";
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

/** The lines that the legend takes at this width; past four it is paged, on one. */
function legendLines(option: EChartsOption, width: number): number {
  const pen = document.createElement("canvas").getContext("2d")!;
  pen.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  let [lines, used] = [1, 0];
  for (const series of [option.series ?? []].flat()) {
    if (series.name === undefined) continue;
    const item = pen.measureText(String(series.name)).width + 34;
    [lines, used] = used > 0 && used + item > width ? [lines + 1, item] : [lines, used + item];
  }
  return lines > 4 ? 1 : lines;
}

function styled({ option, patterns }: Props, width: number): EChartsOption {
  const lines = option.legend ? legendLines(option, width - 10) : 0;
  const text = { color: colour("muted"), fontFamily: getComputedStyle(document.body).fontFamily };
  return {
    animation: false,
    color: palette(),
    textStyle: text,
    aria: { enabled: patterns, label: { enabled: false }, decal: { show: patterns } },
    grid: {
      left: 8,
      right: 20,
      top: 14 + 22 * lines,
      bottom: 8,
      outerBoundsMode: "same",
      outerBoundsContain: "all",
    },
    ...option,
    legend: {
      show: Boolean(option.legend),
      type: lines > 1 ? "plain" : "scroll",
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
  const [width, setWidth] = useState(0);
  const chart = useRef<EChartsType>();
  useEffect(() => {
    const made = (chart.current = init(box.current));
    const observer = new ResizeObserver(() => {
      made.resize();
      setWidth(made.getWidth());
    });
    observer.observe(box.current!);
    return () => {
      observer.disconnect();
      made.dispose();
    };
  }, []);
  useEffect(() => chart.current?.setOption(styled(props, width || box.current!.clientWidth), true));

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
