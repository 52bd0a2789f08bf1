// The core's messages in the page's language. What has no known code stays as the core wrote it.
import { fieldMessages, fields, relabelled } from "./app/field-messages";
import { threeDigits } from "./format";
import { messages } from "./messages";
import type { Message } from "./result";
import { currentLanguage, t } from "./words";

let besideForm = false;

/** For the app, whose user sees fields and no flags. */
export function nameFieldsForFlags(): void {
  besideForm = true;
}

const own = <Value>(table: Record<string, Value>, key: string) =>
  Object.hasOwn(table, key) ? table[key] : undefined;

function fieldName(flag: string): string {
  const label = own(fields, flag);
  return label ? `“${t(label)}”` : `--${flag}`;
}

const withFieldNames = (text: string) =>
  text.replace(/(?<=^|\s)--([a-z-]+)/g, (_, flag: string) => fieldName(flag));

// JSON does not tell the measurement 4.0 from the count 4, but its name and the English do.
const measured = /^(ms|us|ratio|low|high|seconds|percent)$|_(ms|mb)$/;

function textOf(name: string, value: Message["args"][string], english: string): string {
  if (typeof value !== "number") return typeof value === "object" ? say(value) : value;
  const digits = threeDigits(value);
  const isCount = Number.isInteger(value) && !(measured.test(name) && english.includes(digits));
  return isCount ? String(value) : digits;
}

function filled(wording: string, args: Message["args"], english: string): string | undefined {
  let complete = true;
  const text = wording.replace(/\{(.*?)\}/g, (_, placeholder: string) => {
    const [name = "", one, other = ""] = placeholder.split("|");
    const value = own(args, name);
    if (value === undefined) complete = false;
    return one === undefined ? textOf(name, value ?? "", english) : value === 1 ? one : other;
  });
  return complete ? text : undefined;
}

/** The core's English, with each message inside it said anew. */
function inEnglish({ code, text, args }: Message): string {
  if (!besideForm) return text;
  if (!code) return withFieldNames(text);
  return Object.values(args).reduce<string>(
    (said, inner) =>
      typeof inner === "object" ? said.replace(inner.text, () => say(inner)) : said,
    text,
  );
}

export function say(message: Message): string {
  const { code, args } = message;
  const language = currentLanguage();
  const forForm = besideForm ? own(fieldMessages, code)?.[language] : undefined;
  const wording = forForm ?? (language === "zh" ? own(messages, code) : undefined);
  const field: Message["args"] =
    typeof args.flag === "string" ? { field: fieldName(args.flag) } : {};
  const text =
    (wording && filled(wording, { ...args, ...field }, message.text)) ?? inEnglish(message);
  return besideForm && relabelled.includes(code) ? withFieldNames(text) : text;
}

export const uncoded = (text: string): Message => ({ code: "", text, args: {} });
