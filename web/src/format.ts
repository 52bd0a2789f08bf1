// Numbers and names as people read them. What is unknown is a dash.
import type { Interval, LayerName, TensorInfo } from "./result";

type Maybe = number | null | undefined;
const none = "–";

/** Three significant digits, and all of a larger whole part. */
export function measure(value: Maybe): string {
  if (value == null) return none;
  if (value !== 0 && (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e7))
    return value.toExponential(1);
  return Math.abs(value) >= 99.95 || value === 0 ? value.toFixed(0) : value.toPrecision(3);
}

/** As the core writes a measurement into a sentence. */
export function threeDigits(value: number): string {
  if (value === 0) return "0";
  const magnitude = Math.floor(Math.log10(Math.abs(value) / 0.9995));
  return value.toFixed(Math.min(9, Math.max(0, 2 - magnitude)));
}

export const element = (value: Maybe): string =>
  value == null ? none : String(Number(value.toPrecision(7)));
/** JSON has null for what is not finite. */
export const elementOrNan = (value: Maybe): string => (value == null ? "NaN/Inf" : element(value));
export const tick = (value: number): string =>
  value !== 0 && (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e6)
    ? Number(value.toPrecision(3)).toExponential()
    : String(Number(value.toPrecision(4)));
export const cosine = (value: Maybe): string => value?.toFixed(6) ?? none;

/** It reads 100% or 0% only if it is. */
export function percent(share: Maybe): string {
  if (share == null) return none;
  if (share > 0.999 && share < 1) return ">99.9%";
  return share > 0 && share < 0.001 ? "<0.1%" : `${(share * 100).toFixed(1)}%`;
}

export const range = (interval?: Interval | null): string =>
  interval?.map(measure).join(" – ") ?? "";
export const shape = (sizes: number[] | null): string => (sizes ? `[${sizes.join(",")}]` : "?");
export const shapes = (tensors: TensorInfo[]): string =>
  tensors.map((tensor) => shape(tensor.shape)).join(";");
export const layerText = ({ tensor, operator, type }: LayerName): string =>
  `'${tensor}' (${type}${operator === tensor ? "" : ` '${operator}'`})`;
export const size = (bytes: number): string =>
  bytes < 2 ** 20 ? `${measure(bytes / 1024)} KB` : `${measure(bytes / 2 ** 20)} MB`;
export const moment = (iso: string): string => iso.slice(0, 19).replace("T", " ");
export const fileName = (path: string): string =>
  path.replace(/\/+$/, "").split("/").at(-1) ?? path;

/** In a comparison: the reference, and then the candidates. */
export const operandLetter = (place: number): string => ["REF", "A", "B"][place] ?? String(place);

/** Each path's last part; the whole path where that would not tell it from another. */
export function fileLabels(paths: string[]): string[] {
  const clash = (path: string) =>
    paths.some((other) => other !== path && fileName(other) === fileName(path));
  return paths.map((path) => (clash(path) ? path : fileName(path)));
}
