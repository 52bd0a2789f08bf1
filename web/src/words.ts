import { chinese } from "./chinese";

export type Language = "en" | "zh";
export type Phrase = keyof typeof chinese;

let language: Language = "en";

export const currentLanguage = (): Language => language;

export function setLanguage(wanted: Language): void {
  language = wanted;
  document.documentElement.lang = wanted === "zh" ? "zh-CN" : "en";
}

/** A phrase in the page's language, with {0}, {1}... filled in. */
export function t(phrase: Phrase, ...values: (string | number)[]): string {
  const text = language === "zh" ? chinese[phrase] : phrase;
  return text.replace(/\{(\d)\}/g, (_, index: string) => String(values[Number(index)]));
}

/** For a word that comes from a Result, and may be newer than this page. */
export const term = (word: string): string =>
  Object.hasOwn(chinese, word) ? t(word as Phrase) : word;
