// What the form holds. It is kept over a reload, for each folder that is served.
import { useLayoutEffect, useState } from "preact/hooks";
import { readStored, store } from "../stored";
import { noFeeding } from "./feeding";

const defaults = {
  backend: "",
  /** A path; "" for the first that there is, or "none". */
  project: "",
  /** They beat the project file, so they start empty. */
  projectRounds: "",
  projectTime: "",
  /** In the order in which they were ticked. */
  models: [] as string[],
  device: "",
  rounds: "",
  time: "",
  threads: "1",
  precision: "fp32",
  cores: "",
  coolTo: "",
  sustain: "",
  feeding: noFeeding,
  /** Files that were added, and wait for a model whose inputs they can feed. */
  added: [] as string[],
  /** By "backend.key". */
  options: {} as Record<string, string>,
  accuracy: false,
  reference: "",
  task: "",
  decode: "yolov8",
  score: "",
  iou: "",
  taskOutput: "",
  minAgreement: "",
  labels: "",
  only: "",
  dump: "" as "" | "outputs" | "layers",
  profiling: false,
};
export type Choices = typeof defaults;

export interface FormProps {
  choices: Choices;
  change: (change: Partial<Choices> | ((before: Choices) => Partial<Choices>)) => void;
}

/** What another release stored may lack keys, or have others. */
function restored<Shape extends object>(usual: Shape, stored: unknown): Shape {
  const entries = Object.entries(usual).map(([key, value]: [string, unknown]) => {
    const kept = (stored as Record<string, unknown> | null)?.[key];
    const fits =
      kept != null && typeof kept === typeof value && Array.isArray(kept) === Array.isArray(value);
    return [key, fits ? kept : value];
  });
  return Object.fromEntries(entries) as Shape;
}

export function useChoices(folder: string): FormProps {
  const key = `form:${folder}`;
  const [choices, setChoices] = useState(() => {
    const kept = restored(defaults, readStored(key));
    return { ...kept, feeding: restored(noFeeding, kept.feeding) };
  });
  useLayoutEffect(() => store(key, choices), [choices]);
  return {
    choices,
    change: (change) =>
      setChoices((before) => ({
        ...before,
        ...(typeof change === "function" ? change(before) : change),
      })),
  };
}
