// What the form holds, and the requests that it stands for.
import type { TensorInfo } from "../result";
import type { Request } from "./transport";

export const defaults = {
  backend: "",
  models: [] as string[],
  device: "",
  rounds: "10",
  time: "",
  threads: "1",
  precision: "fp32",
  cores: "",
  coolTo: "",
  sustain: "",
  /** By the input's name. */
  shapes: new Map<string, string>(),
  sources: new Map<string, string>(),
  folder: "",
  mean: "",
  scale: "",
  bgr: false,
  letterbox: false,
  /** By "backend.key". */
  options: new Map<string, string>(),
  accuracy: false,
  reference: "",
  dump: "" as "" | "outputs" | "layers",
  profiling: false,
};
export type Choices = typeof defaults;

export interface FormProps {
  choices: Choices;
  change: (change: Partial<Choices>) => void;
}

export const withEntry = (map: Map<string, string>, key: string, value: string) =>
  new Map(map).set(key, value);
export const isPicture = (path: string): boolean => /\.(png|jpe?g)$/i.test(path);

export interface Scope {
  models: string[];
  backends: string[];
  inputs: TensorInfo[];
  /** The models may be unrelated, so that nothing may apply to all their inputs. */
  mixed: boolean;
  referenceIsModel: boolean;
}

function shared(choices: Choices, scope: Scope) {
  const perInput = (values: Map<string, string>) =>
    scope.inputs.flatMap(({ name }) => {
      const value = values.get(name)?.trim();
      if (!value) return [];
      return scope.inputs.length === 1 && !scope.mixed ? value : `${name}=${value}`;
    });
  const input = choices.folder ? [choices.folder] : perInput(choices.sources);
  const picture = Boolean(choices.folder) || input.some(isPicture);
  return {
    input,
    shape: perInput(choices.shapes),
    mean: (picture && choices.mean) || undefined,
    scale: (picture && choices.scale) || undefined,
    bgr: picture && choices.bgr,
    letterbox: picture && choices.letterbox,
    option: [...choices.options]
      .filter(([key, value]) => value && scope.backends.includes(key.split(".")[0]!))
      .map((pair) => pair.join("=")),
  };
}

/** For the commands that take one setting: the first of each list. */
const firstSettings = ({ threads, precision }: Choices) => ({
  threads: threads.split(",")[0] || undefined,
  precision: precision.split(",")[0],
});

const conditions = ({ cores, coolTo }: Choices) => ({
  cores: cores || undefined,
  "cool-to": coolTo || undefined,
});

export function runRequest(choices: Choices, scope: Scope): Request {
  const common = shared(choices, scope);
  return {
    command: "run",
    models: scope.models,
    ...common,
    option: [...common.option, ...(choices.dump === "layers" ? ["hiai.dump=layers"] : [])],
    reference: (choices.accuracy && choices.reference) || undefined,
    device: choices.device || undefined,
    threads: choices.threads || undefined,
    precision: choices.precision,
    rounds: choices.rounds || undefined,
    time: choices.time || undefined,
    sustain: choices.sustain || undefined,
    ...conditions(choices),
  };
}

export function profileRequest(choices: Choices, scope: Scope): Request {
  const reference = choices.accuracy && scope.referenceIsModel ? choices.reference : undefined;
  return {
    command: "profile",
    models: scope.models,
    reference,
    device: choices.device || undefined,
    ...conditions(choices),
    ...shared(choices, scope),
    ...firstSettings(choices),
  };
}

export function divergeRequest(choices: Choices, scope: Scope, model: string): Request {
  return {
    command: "diverge",
    reference: choices.reference,
    model,
    ...shared(choices, scope),
    ...firstSettings(choices),
  };
}
