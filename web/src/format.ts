// Numbers and names as people read them. What is unknown is a dash.
import type { Interval, TensorInfo } from "./result";

type Maybe = number | null | undefined;
const none = "–";

/** Three significant digits, and all of a larger whole part. */
export function measure(value: Maybe): string {
  if (value == null) return none;
  if (value !== 0 && (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e7))
    return value.toExponential(1);
  return Math.abs(value) >= 99.95 || value === 0 ? value.toFixed(0) : value.toPrecision(3);
}

export const element = (value: Maybe): string =>
  value == null ? none : String(Number(value.toPrecision(7)));
export const tick = (value: number): string =>
  value !== 0 && (Math.abs(value) < 1e-3 || Math.abs(value) >= 1e6)
    ? Number(value.toPrecision(3)).toExponential()
    : String(Number(value.toPrecision(4)));
export const cosine = (value: Maybe): string => value?.toFixed(6) ?? none;
export const percent = (share: Maybe): string =>
  share == null ? none : `${(share * 100).toFixed(1)}%`;
export const range = (interval?: Interval | null): string =>
  interval?.map(measure).join(" – ") ?? "";
export const shape = (sizes: number[] | null): string => (sizes ? `[${sizes.join(",")}]` : "?");
export const shapes = (tensors: TensorInfo[]): string =>
  tensors.map((tensor) => shape(tensor.shape)).join(";");
export const size = (bytes: number): string =>
  bytes < 2 ** 20 ? `${measure(bytes / 1024)} KB` : `${measure(bytes / 2 ** 20)} MB`;
export const moment = (iso: string): string => iso.slice(0, 19).replace("T", " ");
export const fileName = (path: string): string =>
  path.replace(/\/+$/, "").split("/").at(-1) ?? path;

/** Each path's last part; the whole path where that would not tell it from another. */
export function fileLabels(paths: string[]): string[] {
  const clash = (path: string) =>
    paths.some((other) => other !== path && fileName(other) === fileName(path));
  return paths.map((path) => (clash(path) ? path : fileName(path)));
}
