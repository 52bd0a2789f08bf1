// The names that the Result gives its cases, in the page's language.
import type { Case, CaseLabel } from "../result";
import type { Tone } from "../ui/parts";
import { currentLanguage, t } from "../words";

export interface NamedCase extends Case {
  number: number;
  /** For an axis, where the backend mostly tells the file. */
  brief: string;
}

export function settings(label: Partial<CaseLabel>): string {
  const { backend, device, threads, precision, shapes, options } = label;
  const counted = threads && t(threads === "1" ? "{0} thread" : "{0} threads", threads);
  return [backend, device, counted, precision, shapes, options].filter(Boolean).join(", ");
}

export const fullName = ({ name, label }: { name: string; label: CaseLabel }): string =>
  currentLanguage() === "en" ? name : `${label.model}（${settings(label)}）`;

export function named(cases: Case[]): NamedCase[] {
  return cases.map((item, index) => {
    const shared = cases.some(
      (other) => other.backend === item.backend && other.model !== item.model,
    );
    const brief = `${index + 1} ${shared ? fullName(item) : settings(item.label)}`;
    return { ...item, number: index + 1, brief };
  });
}

/** What marks a case in a chart. */
export const signs: Partial<Record<NamedCase["status"], string>> = {
  inaccurate: "✕",
  unproven: "?",
};

export const checked = (cases: NamedCase[]) =>
  cases.flatMap(({ brief, accuracy }) => (accuracy ? [{ label: brief, accuracy }] : []));

/** The relative L2 error of its worst output. An output that fails with no figure is the worst. */
export function largestError(item: Case): number | undefined {
  const outputs = item.accuracy?.outputs ?? [];
  if (outputs.some(({ verdict, rel_l2 }) => verdict === "fail" && rel_l2 == null)) return undefined;
  const errors = outputs.flatMap((output) => output.rel_l2 ?? []);
  return errors.length > 0 ? Math.max(...errors) : undefined;
}

export function outcome(item: { status: Case["status"]; accuracy: object | null }): [Tone, string] {
  if (item.status === "ok") return item.accuracy ? ["good", t("pass")] : ["muted", t("unchecked")];
  if (item.status === "unproven") return ["warning", t("unproven")];
  if (item.status === "unavailable") return ["muted", t("unavailable")];
  return ["bad", t(item.status === "error" ? "error" : "fail")];
}
