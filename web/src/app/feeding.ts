// What the form gives to the inputs. It belongs to the models for which it was entered.
import { fileName } from "../format";
import type { TensorInfo } from "../result";

export interface FedInput {
  info: TensorInfo;
  source: string;
  shape: string;
}

export const noFeeding = {
  /** Those that were chosen when it was entered, with the reference. */
  models: [] as string[],
  inputs: [] as FedInput[],
  folder: "",
  dims: "",
  timeSamples: false,
  mean: "",
  scale: "",
  bgr: false,
  letterbox: false,
};
export type Feeding = typeof noFeeding;

export const isPicture = (path: string): boolean =>
  /\.(png|jpe?g|jpe|jfif|bmp|webp)$/i.test(path.trim());
export const hasPicture = ({ folder, inputs }: Feeding): boolean =>
  Boolean(folder) || inputs.some(({ source }) => isPicture(source));

const sizes = ({ shape }: TensorInfo) => shape && [...shape].sort().join();

/** Which of `before` each input is: by name, by sizes in any order, or as the only one left. */
function counterparts(inputs: TensorInfo[], before: FedInput[]): Map<TensorInfo, FedInput> {
  const found = new Map<TensorInfo, FedInput>();
  const keys: ((info: TensorInfo) => string | null)[] = [({ name }) => name, sizes, () => "any"];
  for (const key of keys) {
    for (const input of inputs) {
      const alike = (other: TensorInfo) => key(other) !== null && key(other) === key(input);
      const ours = inputs.filter((other) => !found.has(other) && alike(other));
      const theirs = before.filter((old) => ![...found.values()].includes(old) && alike(old.info));
      if (ours.length === 1 && ours[0] === input && theirs.length === 1)
        found.set(input, theirs[0]!);
    }
  }
  return found;
}

/**
 * What of `entered` holds for these models, whose leader has `inputs`. The leader changes when a
 * reference is chosen, and may name its inputs otherwise; `lost` has no place among them.
 */
export function feedingFor(entered: Feeding, models: string[], inputs: TensorInfo[]) {
  const kept = entered.models.some((path) => models.includes(path)) ? entered : noFeeding;
  const found = counterparts(inputs, kept.inputs);
  const fed = inputs.map((info) => ({ source: "", shape: "", ...found.get(info), info }));
  const lost = kept.inputs.filter(
    (old) => (old.source || old.shape) && ![...found.values()].includes(old),
  );
  return { feeding: { ...kept, models, inputs: fed }, lost };
}

const plain = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "_");
const stem = (path: string) => fileName(path).replace(/\.[^.]*$/, "");

/** Gives each file to the input of its name, or else to the only one that it can be meant for. */
export function withFiles(feeding: Feeding, paths: string[]) {
  const given = new Map<FedInput, string>();
  for (const path of paths) {
    const named = feeding.inputs.find(({ info }) => plain(info.name) === plain(stem(path)));
    if (named && !given.has(named)) given.set(named, path);
  }
  let unused = paths.filter((path) => ![...given.values()].includes(path));
  const open = feeding.inputs.filter(
    (input) => !given.has(input) && (feeding.inputs.length === 1 || !input.source),
  );
  if (open.length === 1 && unused.length > 0) {
    given.set(open[0]!, unused[0]!);
    unused = unused.slice(1);
  }
  const inputs = feeding.inputs.map((input) => ({
    ...input,
    source: given.get(input) ?? input.source,
  }));
  return { feeding: { ...feeding, inputs, folder: given.size > 0 ? "" : feeding.folder }, unused };
}
