// What of the stored choices applies to the files that are there now. The form shows exactly this,
// and requests are made from it alone.
import { useLayoutEffect, useState } from "preact/hooks";
import { isInspection, sizeNames } from "../result";
import type { FormProps } from "./choices";
import { feedingFor, withFiles } from "./feeding";
import { useLoaded } from "./hooks";
import type { Files, Transport } from "./transport";

export function useShownForm(stored: FormProps, files: Files | undefined, transport: Transport) {
  const { models: all = [], folders = [], tensors = [], projects = [] } = files ?? {};
  const isModel = (path: string) => all.some((model) => model.path === path);
  const wanted = stored.choices.reference;
  const reference = isModel(wanted) || folders.includes(wanted) ? wanted : "";
  const kept = stored.choices.project;
  const project = kept === "none" ? "" : projects.includes(kept) ? kept : (projects[0] ?? "");
  const choices = { ...stored.choices, reference, project };

  const listed = all.filter(({ backend }) => !choices.backend || backend === choices.backend);
  const chosen = listed.filter(({ path }) => choices.models.includes(path));
  const referenceIsModel = !project && choices.accuracy && isModel(reference);
  const ticked = choices.models.filter((path) => chosen.some((model) => model.path === path));
  const models = referenceIsModel ? [reference, ...ticked] : ticked;
  const lead = project ? undefined : models[0];

  const [readings, setReadings] = useState(0);
  const { value, error, loading } = useLoaded(
    lead ?? "",
    async () =>
      lead ? transport.call("ask", { request: { command: "inspect", model: lead } }) : undefined,
    readings,
  );
  const inputs = value && isInspection(value) ? value.inputs : [];
  const { feeding, lost } = feedingFor(choices.feeding, models, inputs);
  if (!folders.includes(feeding.folder)) feeding.folder = "";
  const names = value && isInspection(value) ? sizeNames(value) : [];
  if (names.length === 0) feeding.dims = "";

  const [unused, setUnused] = useState<string[]>([]);
  useLayoutEffect(() => {
    if (choices.added.length === 0 || loading || inputs.length === 0) return;
    // A .bin file that came before its .param file is no tensor any more.
    const added = choices.added.filter((path) => tensors.includes(path));
    const taken = withFiles(feeding, added);
    stored.change({ feeding: taken.feeding, added: [] });
    setUnused(taken.unused);
  });

  return {
    choices,
    listed,
    chosen,
    referenceIsModel,
    lead,
    sizeNames: names,
    feeding,
    lost: value ? lost : [],
    unused: unused.filter((path) => !feeding.inputs.some(({ source }) => source === path)),
    error,
    inspecting: Boolean(lead) && loading,
    inspectAgain: () => setReadings((count) => count + 1),
  };
}
