// What went wrong is kept as a message, so that it is said anew when the language changes.
import type { Message } from "../result";
import { say, uncoded } from "../say";
import { Callout } from "../ui/parts";
import { t } from "../words";

export interface RefusalJson {
  error: string;
  cause?: Message;
}

export class Refusal extends Error {
  readonly reason: Message;

  constructor({ error, cause }: RefusalJson) {
    super(error);
    this.reason = cause ?? uncoded(error);
  }
}

export const causeOf = (error: unknown): Message =>
  error instanceof Refusal
    ? error.reason
    : uncoded(error instanceof Error ? error.message : String(error));

/** All of them, each once. */
export function Problems({ causes }: { causes: (Message | null | undefined)[] }) {
  const byText = new Map(causes.flatMap((cause) => (cause ? [[cause.text, cause] as const] : [])));
  return [...byText.values()].map((cause) => (
    <Callout alert tone="bad" title={say(cause)}>
      {say(cause) !== cause.text && /(^|\s)--[a-z]/.test(cause.text) && (
        <small>{t("On the command line: {0}", cause.text)}</small>
      )}
    </Callout>
  ));
}
