// How the cases of a run are named and judged in words.
import { fileLabels, shapes } from "../format";
import type { Case } from "../result";
import type { Tone } from "../ui/parts";
import { t } from "../words";

export interface NamedCase extends Case {
  number: number;
  file: string;
  /** The backend, and the settings that tell it from the other cases. */
  settings: string;
  /** Short enough for an axis. */
  brief: string;
}

/** The request; with an effect that differs, "fp16→fp32"; with an unknown one, "fp16?". */
function inEffect(item: Case, key: string, asked: string): string {
  const effect = item.effective[key] ?? asked;
  return effect === asked ? asked : effect === "unknown" ? `${asked}?` : `${asked}→${effect}`;
}

export function named(cases: Case[]): NamedCase[] {
  const files = fileLabels(cases.map((item) => item.model));
  const ran = cases.filter((item) => item.inputs.length > 0);
  const precision = (item: Case) => inEffect(item, "precision", item.precision);
  const shown = {
    device: cases.some((item) => item.device !== "cpu"),
    threads: cases.some((item) => item.threads !== 1),
    precision: cases.some((item) => precision(item) !== "fp32"),
    shape: ran.some((a) =>
      ran.some((b) => a.model === b.model && shapes(a.inputs) !== shapes(b.inputs)),
    ),
  };
  return cases.map((item, index) => {
    const threads = inEffect(item, "threads", String(item.threads));
    const settings = [
      item.backend,
      shown.device && item.device,
      shown.threads && t(threads === "1" ? "{0} thread" : "{0} threads", threads),
      shown.precision && precision(item),
      shown.shape && shapes(item.inputs),
      ...Object.entries(item.options).map((pair) => pair.join("=")),
    ]
      .filter(Boolean)
      .join(" · ");
    const file = files[index]!;
    const shared = cases.some(
      (other) => other.backend === item.backend && other.model !== item.model,
    );
    return {
      ...item,
      number: index + 1,
      file,
      settings,
      brief: `${index + 1} ${shared ? `${file} · ` : ""}${settings}`,
    };
  });
}

export const fullName = (item: NamedCase): string => `${item.file} (${item.settings})`;

export const checked = (cases: NamedCase[]) =>
  cases.flatMap(({ brief, accuracy }) => (accuracy ? [{ label: brief, accuracy }] : []));

/** The relative L2 error of its worst output. */
export function largestError(item: Case): number | undefined {
  const errors = item.accuracy?.outputs.flatMap((output) => output.rel_l2 ?? []) ?? [];
  return errors.length > 0 ? Math.max(...errors) : undefined;
}

export function outcome(item: Case): [Tone, string] {
  if (item.status === "ok") return item.accuracy ? ["good", t("pass")] : ["muted", t("unchecked")];
  if (item.status === "unavailable") return ["muted", t("unavailable")];
  return ["bad", t(item.status === "error" ? "error" : "fail")];
}
