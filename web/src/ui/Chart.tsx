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
import { lineHeight, textWidth, wrapped } from "./wrap";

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
  /** Without the legend. */
  height?: number;
  wide?: boolean;
  /** Gives each series of bars a pattern as well as a colour. */
  patterns?: boolean;
}

const legendLines = (name: string, width: number) => wrapped(name, Math.max(100, width - 44));

/** The height that the legend takes at this width. */
function legendHeight(option: EChartsOption, width: number): number {
  if (!option.legend) return 0;
  const rows: number[] = [];
  let used = Infinity;
  for (const { name } of [option.series ?? []].flat()) {
    if (name === undefined) continue;
    const lines = legendLines(String(name), width);
    const item = Math.max(...lines.map(textWidth)) + 34;
    if (used + item > width - 10) [rows[rows.length], used] = [0, 0];
    used += item;
    rows.push(Math.max(rows.pop()!, lines.length * lineHeight + 9));
  }
  return rows.reduce((sum, row) => sum + row, 0);
}

function styled({ option, patterns }: Props, width: number): EChartsOption {
  const text = { color: colour("muted"), fontFamily: getComputedStyle(document.body).fontFamily };
  return {
    animation: false,
    color: palette(),
    textStyle: text,
    aria: { enabled: patterns, label: { enabled: false }, decal: { show: patterns } },
    grid: {
      left: 8,
      right: 20,
      top: 14 + legendHeight(option, width),
      bottom: 8,
      outerBoundsMode: "same",
      outerBoundsContain: "all",
    },
    ...option,
    legend: {
      show: Boolean(option.legend),

      formatter: (name: string) => legendLines(name, width).join("\n"),
      top: 0,
      left: 0,
      itemHeight: 10,
      itemWidth: 18,
      textStyle: { ...text, lineHeight },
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
  const height = (props.height ?? 240) + legendHeight(props.option, width || innerWidth);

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
      <div ref={box} role="img" aria-label={props.title} style={{ height }} />
      {props.hint && <p class="hint">{props.hint}</p>}
    </figure>
  );
}
