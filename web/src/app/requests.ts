// The requests that the form stands for. They hold nothing that the form does not show.
import type { Choices } from "./choices";
import { type Feeding, hasPicture } from "./feeding";
import type { Request } from "./transport";

export interface Scope {
  models: string[];
  /** Those whose options are shown. */
  backends: string[];
  feeding: Feeding;
  /** The models may be unrelated, so that nothing may apply to all their inputs. */
  mixed: boolean;
  referenceIsModel: boolean;
  /** Whether the folder has a project file, be it chosen or not. */
  hasProject: boolean;
}

const given = (text: string) => text.trim() || undefined;

function shared(choices: Choices, { feeding, mixed, backends, hasProject }: Scope) {
  const perInput = (key: "source" | "shape") =>
    feeding.inputs.flatMap((input) => {
      const value = given(input[key]);
      if (!value) return [];
      return feeding.inputs.length === 1 && !mixed ? value : `${input.info.name}=${value}`;
    });
  const { mean, scale, bgr, letterbox } = feeding;
  return {
    input: feeding.folder ? [feeding.folder] : perInput("source"),
    shape: perInput("shape"),
    dim: feeding.dims.split(/[;；]/).flatMap((dim) => given(dim) ?? []),
    "no-config": hasProject,
    ...(hasPicture(feeding) && { mean: given(mean), scale: given(scale), bgr, letterbox }),
    device: given(choices.device),
    option: Object.entries(choices.options)
      .filter(([key, value]) => value && backends.includes(key.split(".")[0]!))
      .map((pair) => pair.join("=")),
  };
}

/** For the commands that take one setting: the first of each list. */
export const firstSettings = ({ device, threads, precision }: Choices) => ({
  device: given(device.split(",")[0]!),
  threads: given(threads.split(",")[0]!),
  precision: precision.split(",")[0],
});

const conditions = ({ cores, coolTo }: Choices) => ({
  cores: given(cores),
  "cool-to": given(coolTo),
});

export const takesLabels = (task: string): boolean => ["classes", "boxes", "mask"].includes(task);

function judging({ task, ...choices }: Choices) {
  return {
    reference: given(choices.reference),
    only: given(choices.only),
    ...(task && {
      task,
      "task-output": given(choices.taskOutput),
      "min-agreement": given(choices.minAgreement),
    }),
    ...(task === "boxes" && {
      decode: choices.decode,
      score: given(choices.score),
      iou: given(choices.iou),
    }),
    ...(takesLabels(task) && { labels: given(choices.labels) }),
  };
}

export function runRequest(choices: Choices, scope: Scope): Request {
  const layers = choices.dump === "layers" ? ["hiai.dump=layers"] : [];
  if (choices.project) {
    const [rounds, time] = [choices.projectRounds, choices.projectTime].map(given);
    return {
      command: "run",
      models: scope.models,
      config: choices.project,
      option: layers,
      rounds,
      time,
    };
  }
  const common = shared(choices, scope);
  return {
    command: "run",
    models: scope.models,
    ...common,
    option: [...common.option, ...layers],
    ...(choices.accuracy && judging(choices)),
    threads: given(choices.threads),
    precision: choices.precision,
    rounds: given(choices.rounds),
    time: given(choices.time),
    sustain: given(choices.sustain),
    "time-samples": Boolean(scope.feeding.folder) && scope.feeding.timeSamples,
    ...conditions(choices),
  };
}

export function profileRequest(choices: Choices, scope: Scope): Request {
  if (choices.project) return { command: "profile", models: scope.models, config: choices.project };
  return {
    command: "profile",
    models: scope.models,
    reference: scope.referenceIsModel ? choices.reference : undefined,
    ...conditions(choices),
    ...shared(choices, scope),
    ...firstSettings(choices),
  };
}

export function divergeRequest(choices: Choices, scope: Scope): Request {
  return {
    command: "diverge",
    reference: choices.reference,
    model: scope.models[0],
    only: given(choices.only),
    ...shared(choices, scope),
    ...firstSettings(choices),
  };
}
