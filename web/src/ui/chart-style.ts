// What all charts share: colours from the style sheet, symbols, and axes.
import { measure, tick } from "../format";
import { lineHeight, wrapped } from "./wrap";

export const colour = (name: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

export const palette = (): string[] => [1, 2, 3, 4, 5, 6, 7, 8].map((n) => colour(`series-${n}`));
export const seriesColour = (index: number): string => palette()[index % 8]!;
export const symbol = (index: number): string =>
  ["circle", "triangle", "rect", "diamond", "arrow"][index % 5]!;

export const withUnit = (unit: string) => (value: unknown) =>
  `${measure(typeof value === "number" ? value : null)} ${unit}`;

export function valueAxis(name: string, more: { scale?: boolean } = {}) {
  return {
    type: "value" as const,
    name,
    nameLocation: "middle" as const,
    nameGap: 26,
    nameTextStyle: { color: colour("muted") },
    splitNumber: 4,
    axisLine: { show: false },
    axisTick: { show: false },
    axisLabel: { color: colour("muted"), formatter: tick, hideOverlap: true },
    splitLine: { lineStyle: { color: colour("line") } },
    ...more,
  };
}

/** ECharts by itself may reach ten powers past the values. */
export function logAxis(name: string, values: number[]) {
  const positive = values.filter((value) => value > 0);
  const least = positive.reduce((a, b) => Math.min(a, b), positive[0] ?? 1);
  const most = positive.reduce((a, b) => Math.max(a, b), least);
  const logBase = most / least < 32 && least > 0.01 ? 2 : 10;
  const power = (value: number) => Math.log10(value) / Math.log10(logBase);
  const low = Math.floor(power(least));
  const high = Math.max(low + 1, Math.ceil(power(most)));
  return {
    ...valueAxis(name),
    type: "log" as const,
    logBase,
    splitNumber: high - low,
    min: logBase ** low,
    max: logBase ** high,
  };
}

/** float32's own rounding, so that an exact result has a place on a log axis. */
export const onLogAxis = (error: number): number => Math.max(error, 1e-8);

const nameLines = (name: string) => wrapped(name, innerWidth < 600 ? 130 : 230);

export function nameAxis(names: string[]) {
  return {
    type: "category" as const,
    data: names,
    inverse: true,
    axisTick: { show: false },
    axisLine: { lineStyle: { color: colour("line") } },
    axisLabel: {
      color: colour("text"),
      interval: 0,
      lineHeight,
      formatter: (name: string) => nameLines(name).join("\n"),
    },
  };
}

/** Of a chart with `bars` beside each name. All rows are as high as the longest name needs. */
export function barsHeight(names: string[], bars = 1): number {
  const lines = Math.max(1, ...names.map((name) => nameLines(name).length));
  return names.length * Math.max(28, 14 * bars, lines * lineHeight + 10) + 72;
}
