// What the Result says of itself: its conclusion, its warnings, and where it was made.
import type { ComponentChildren } from "preact";
import { moment, operandLetter, threeDigits } from "../format";
import { isComparison, isRun, isSeveral, type Result, type Statement } from "../result";
import { say } from "../say";
import { Badge, Callout } from "../ui/parts";
import { t } from "../words";
import { fullName } from "./cases";

/** Names of cases come in English inside a sentence, so they are put in again from their labels. */
function sentence(statement: Statement, result: Result): string {
  const cases = isRun(result) ? result.cases : [];
  const args = { ...statement.args };
  if (statement.code === "within" && typeof args.cause === "object") {
    return t("{0}: ", args.place as string) + sentence({ ...statement, ...args.cause }, result);
  }
  const bearer = (
    isSeveral(result)
      ? result.side_by_side
      : [...cases, ...(isRun(result) ? result.size_curves : [])]
  ).find(({ name }) => name === args.name);
  if (bearer) args.name = fullName(bearer);
  if (statement.code === "tie") {
    const listed = (index: number) => {
      const item = cases[index]!;
      const ms = threeDigits(item.latency_ms?.median ?? 0);
      return t("case {0}, {1}, {2} ms", index + 1, fullName(item), ms);
    };
    args.list = statement.cases.map(listed).join(t("; "));
  }
  return say({ ...statement, args });
}

/** Whom a warning is about, where that is not the whole job. */
function subject({ cases }: Statement, result: Result): string | undefined {
  const all = isRun(result)
    ? result.cases
    : isComparison(result)
      ? result.comparisons
      : result.profiles;
  if (!all || cases.length === 0 || cases.length === all.length) return undefined;
  if (isComparison(result)) return cases.map((index) => operandLetter(index + 1)).join(", ");
  const numbers = cases.map((index) => index + 1).join(", ");
  if (!isRun(result)) return t(cases.length > 1 ? "Models {0}" : "Model {0}", numbers);
  if (cases.length > 1) return t("Cases {0}", numbers);
  return t("Case {0}, {1}", numbers, fullName(result.cases[cases[0]!]!));
}

export function Warnings({ result }: { result: Result }) {
  if (result.warnings.length === 0) return null;
  return (
    <ul class="warnings" aria-label={t("Warnings")}>
      {result.warnings.map((warning) => {
        const whom = subject(warning, result);
        return (
          <li>
            <Badge tone="warning">{t("Warning")}</Badge>
            <span>
              {whom && <strong>{t("{0}: ", whom)}</strong>}
              {sentence(warning, result)}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

export function Sentences({ statements, result }: { statements: Statement[]; result: Result }) {
  return statements.map((statement) => (
    <p class={`said ${statement.tone}`}>{sentence(statement, result)}</p>
  ));
}

export function whereAndWhen({ on, machine, started }: Result): string {
  const name = machine.product ?? (machine.cpu || machine.architecture);
  return [on, name, moment(started)].filter(Boolean).join(" · ");
}

export function ConclusionView(props: { result: Result; children?: ComponentChildren }) {
  const { result } = props;
  return (
    <section aria-label={t("Conclusion")}>
      <Callout tone={result.conclusion.tone} title={sentence(result.conclusion, result)}>
        <Sentences statements={result.conclusion.details} result={result} />
        {props.children}
        <Warnings result={result} />
        {!isSeveral(result) && (
          <p class="hint">
            {t(
              isRun(result) && !result.machine.emulated ? "Measured on {0}" : "nngauge ran on {0}",
              whereAndWhen(result),
            )}
          </p>
        )}
      </Callout>
    </section>
  );
}
