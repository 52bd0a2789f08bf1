// The parts of a Result that the page reads. docs/result.md describes them.

export type Interval = [number, number];
export type Verdict = "pass" | "fail";
export type Quality = "excellent" | "good" | "acceptable" | "poor";
export type Status = "ok" | "inaccurate" | "error" | "unavailable";

export interface TensorInfo {
  name: string;
  dtype: string;
  shape: number[] | null;
}

export interface Distribution {
  percentiles: number[];
  density: { from: number; to: number; values: number[] } | null;
}

export interface Plots {
  count: number;
  sampled: number;
  reference: Distribution;
  output: Distribution;
  points: { worst: number; reference: number[]; output: number[] };
  bland_altman: { mean: number; lower: number; upper: number };
}

export interface OutputAccuracy {
  name: string;
  reference: string;
  cosine: number | null;
  rmse: number | null;
  mae: number | null;
  max_abs: number | null;
  rel_l2: number | null;
  match_rate: number | null;
  quality: Quality | null;
  verdict: Verdict;
  reason: string;
  suspect: string | null;
  worst_elements: { index: number[]; reference: number; output: number }[];
  plots: Plots | null;
}

export interface Accuracy {
  verdict: Verdict;
  precision: string;
  outputs: OutputAccuracy[];
  notes: string[];
  samples: {
    count: number;
    failed: number;
    worst: string;
    agreement: { output: string; top1: number; top5: number | null }[];
  } | null;
}

export type Stage = "load_model" | "init_tensors" | "run_model" | "get_result" | "unload" | "sum";

export interface Reading {
  time_s: number;
  temperature_c: number | null;
  frequency_mhz: number | null;
}

export interface Sustained {
  curve: (Reading & { latency_ms: number })[];
  first: { latency_ms: number };
  last: { latency_ms: number };
  slowed_at_s: number | null;
  throttled: boolean;
}

export interface Case {
  model: string;
  size_bytes: number;
  backend: string;
  runtime_version: string;
  device: string;
  threads: number;
  precision: string;
  options: Record<string, string>;
  effective: Record<string, string>;
  status: Status;
  error: string | null;
  notes: string[];
  inputs: TensorInfo[];
  outputs: TensorInfo[];
  stages_ms: Record<Stage, { min: number; avg: number; max: number }> | null;
  latency_ms: {
    median: number;
    ci95: Interval | null;
    p90: number | null;
    unstable: boolean;
  } | null;
  relative: { ratio: number; ci95: Interval | null } | null;
  peak_rss_mb: number | null;
  first_load_ms: number | null;
  cached_load_ms: number | null;
  accuracy: Accuracy | null;
  dump_dir: string | null;
  artifacts: string[];
  readings: Reading[];
  sustained: Sustained | null;
  turns: { start_s: number; samples_ms: number[] }[];
}

export interface Run {
  cases: Case[];
  method: { rounds: number; time_s: number; pause_ms: number; reference: string | null };
  ranking: {
    fastest: number;
    tied: number[];
    runner_up: number | null;
    lead: { ratio: number; ci95: Interval | null } | null;
  } | null;
}

export interface Comparison {
  labels: string[];
  comparisons: Accuracy[];
  cosine_matrices: { tensor: string; cosine: (number | null)[][] }[];
}

export interface LayerName {
  tensor: string;
  operator: string;
  type: string;
}

export interface Layer extends LayerName {
  shape: number[];
  state: "agrees" | "jumps" | "inherits" | "recovers" | "unmatched";
  counterpart: LayerName | null;
  rel_l2: number | null;
  inherited: number | null;
}

export interface Culprit extends LayerName {
  layer: number;
  fused: LayerName[];
  reason: string;
  suspect: string | null;
}

export interface Divergence {
  reference: string;
  model: string;
  first: Culprit | null;
  first_non_finite: LayerName | null;
  beyond_fp16: LayerName[];
  accuracy: Accuracy;
  layers: Layer[];
}

export interface EndChange {
  source: string;
  name: string;
  source_shape: number[];
  shape: number[];
}

export interface Conversion {
  variant: string;
  files: string[];
  steps: string[];
  log: string | null;
  inputs: EndChange[];
  outputs: EndChange[];
  first: Culprit | null;
}

export interface Porting {
  conversions: Conversion[];
}

export type Fate = "failed" | "over_limit" | "no_effect" | "screened" | "raced" | "finalist";

export interface Tuning {
  best: number | null;
  confirmed: boolean;
  baseline: number | null;
  speedup: Case["relative"];
  front: number[];
  fates: Fate[];
  recipe: string[];
}

export type GateVerdict = "pass" | "inconclusive" | "regressed";

export interface GatePair {
  name: string;
  old_case: number | null;
  new_case: number | null;
  verdict: GateVerdict;
  reason: string;
  ratio: number | null;
  interval: Interval | null;
}

export interface Gate {
  verdict: GateVerdict;
  pairs: GatePair[];
}

export interface Converter {
  target: string;
  tool: string;
  version: string;
  state: "ready" | "on_first_use" | "missing";
  detail: string;
}

export interface Operator {
  name: string;
  type: string;
  kind: string;
  device: string;
  mean_us: number;
  share: number;
  output_shapes: number[][];
}

export interface StageTime {
  count: number;
  min_us: number;
  mean_us: number;
  max_us: number;
}

export interface Profile {
  model: string;
  backend: string;
  device: string;
  runs: number;
  operators: Operator[];
  kinds: { kind: string; mean_us: number }[];
  operators_sum_us: number;
  unprofiled_us: number | null;
  cpu_us: number | null;
  conversion_us: number;
  load: StageTime | null;
  inference: StageTime | null;
  unload: StageTime | null;
  timeline: unknown[];
  notes: string[];
}

export interface Runtime {
  backend: string;
  runtime: string;
  version: string;
  extensions: string[];
  unavailable: string | null;
  devices: { kind: string; name: string }[];
  options: { key: string; fallback: string; choices: string[]; help: string }[];
  notes: string[];
  self_test: Record<string, string>;
}

export interface Inspection {
  model: string;
  format: string;
  size_bytes: number;
  weights: string;
  inputs: TensorInfo[];
  outputs: TensorInfo[];
  operators: Record<string, number>;
  model_notes: string[];
  placement?: { name: string; device: string; operators: Record<string, number> }[];
}

export interface TensorSummary extends TensorInfo {
  count: number;
  nan_count: number;
  inf_count: number;
  min: number | null;
  max: number | null;
  mean: number | null;
  histogram: number[];
  offset: number;
  values: (number | null)[];
}

export interface Result {
  tool: { version: string };
  machine: {
    system: string;
    cpu: string;
    cores: number;
    memory_mb: number;
    product: string | null;
  };
  on: string | null;
  command: string;
  command_line: string;
  started: string;
  interrupted: boolean;
  notes: string[];
  failures: string[];
  file?: string;
  profiles?: Profile[];
  runtimes?: Runtime[];
  converters?: Converter[];
  attached?: { address: string; state: string; name: string }[];
  tensors?: TensorSummary[];
  results?: Result[];
}

// A part's keys stand at the top level, and it is known by one that no other part has.
export const isRun = (result: Result): result is Result & Run => "cases" in result;
export const isPorting = (result: Result): result is Result & Run & Porting =>
  "conversions" in result;
export const isTuning = (result: Result): result is Result & Run & Tuning => "fates" in result;
export const isGate = (result: Result): result is Result & Run & Gate =>
  "threshold_percent" in result;
export const isComparison = (result: Result): result is Result & Comparison =>
  "comparisons" in result;
export const isDivergence = (result: Result): result is Result & Divergence => "layers" in result;
export const isInspection = (result: Result): result is Result & Inspection => "format" in result;
