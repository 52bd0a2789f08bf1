// The Result's types. make-types.js makes them from docs/result.schema.json, which lists the keys of
// all commands in one object. This file only says which keys come together.
import type { AllKeys } from "../result-schema";

export type * from "../result-schema";

export type Run = Pick<AllKeys, "cases" | "method" | "ranking" | "workloads" | "size_curves">;
export type Porting = Run & Pick<AllKeys, "conversions">;
export type Tuning = Run & Pick<AllKeys, "best" | "front" | "fates" | "recipe" | "dropped">;
export type Gate = Run & Pick<AllKeys, "pairs">;
export type Comparison = Pick<AllKeys, "labels" | "comparisons" | "cosine_matrices">;
export type Divergence = Pick<AllKeys, "reference" | "model" | "first" | "accuracy" | "layers">;
export type Inspection = Pick<
  AllKeys,
  | "model"
  | "format"
  | "size_bytes"
  | "weights"
  | "inputs"
  | "outputs"
  | "operators"
  | "model_notes"
  | "size_names"
> &
  Partial<Pick<AllKeys, "placement">>;
export type Several = Pick<AllKeys, "results" | "side_by_side">;

export type Result = Pick<
  AllKeys,
  | "tool"
  | "machine"
  | "on"
  | "command"
  | "command_line"
  | "started"
  | "conclusion"
  | "warnings"
  | "notes"
  | "failures"
> &
  Partial<Pick<AllKeys, "file" | "profiles" | "runtimes" | "converters" | "attached" | "tensors">>;

// A command's keys stand at the top level, and it is known by one that no other command has.
const having =
  <Findings>(key: keyof Findings & string) =>
  (result: Result): result is Result & Findings =>
    key in result;

export const isRun = having<Run>("cases");
export const isPorting = having<Porting>("conversions");
export const isTuning = having<Tuning>("fates");
export const isGate = having<Gate>("pairs");
export const isComparison = having<Comparison>("comparisons");
export const isDivergence = having<Divergence>("layers");
export const isInspection = having<Inspection>("format");
export const isSeveral = having<Several>("results");

export const sizeNames = ({ size_names }: Inspection): string[] =>
  [...new Set(Object.values(size_names).flat())].filter(Boolean);
