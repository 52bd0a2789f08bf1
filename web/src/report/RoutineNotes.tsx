import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Statement } from "../result";
import { Notes } from "../ui/parts";

/** The warnings that stand beside the conclusion. */
export const ShownWarnings = createContext<Statement[]>([]);

/** Leaves out those that the Result also gives as warnings. */
export function RoutineNotes({ notes }: { notes: string[] }) {
  const shown = new Set(useContext(ShownWarnings).map(({ text }) => `warning: ${text}`));
  return <Notes notes={notes.filter((note) => !shown.has(note))} />;
}
