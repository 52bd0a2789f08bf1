// Files that the user drops or picks.
import { useEffect } from "preact/hooks";
import { fileName } from "../format";
import type { Message } from "../result";
import { uncoded } from "../say";
import { t } from "../words";
import { causeOf } from "./problems";
import type { Added, Files, Transport } from "./transport";

/** Files may be dropped anywhere; the browser would otherwise open them in place of the page. */
export function useDrop(take: (files: File[]) => void): void {
  useEffect(() => {
    const handle = (event: DragEvent) => {
      event.preventDefault();
      if (event.type === "drop") take(Array.from(event.dataTransfer?.files ?? []));
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, handle);
    return () => {
      for (const type of ["dragover", "drop"] as const) removeEventListener(type, handle);
    };
  });
}

async function check(file: File, limitMb: number): Promise<void> {
  if (file.size > limitMb * 2 ** 20) {
    throw new Error(
      t("{0} is larger than {1} MB. Copy it into the folder instead.", file.name, limitMb),
    );
  }
  // Sending a folder fails as if the server were gone.
  const reader = file.stream().getReader();
  await reader.read().catch(() => {
    throw new Error(t("{0} cannot be read. If it is a folder, drop the files in it.", file.name));
  });
  await reader.cancel();
}

/** A file that is refused does not stop the others. */
export async function uploadAll(files: File[], transport: Transport, limitMb: number) {
  const added: Added = { paths: [], refusals: [] };
  for (const file of files) {
    try {
      await check(file, limitMb);
      if (transport.upload) added.paths.push(await transport.upload(file));
    } catch (error) {
      added.refusals.push(causeOf(error));
    }
  }
  return added;
}

/** Of the files that were added, those that the form has no place for. Weights need none. */
export function unknownKinds(
  paths: string[],
  { models, tensors, projects, cut }: Files,
): Message[] {
  const mayBeWeights = /\.(bin|weight|data|onnx_data)$/i;
  const isKnown = (path: string) =>
    tensors.includes(path) ||
    projects.includes(path) ||
    models.some((model) => model.path === path) ||
    mayBeWeights.test(path);
  return paths
    .filter((path) => !cut && !isKnown(path))
    .map((path) =>
      uncoded(
        t("{0} is in the folder now, but its name is not a model's or an input's.", fileName(path)),
      ),
    );
}
