import { say, uncoded } from "../say";
import { Callout } from "../ui/parts";
import { t } from "../words";
import { Reasons } from "./AccuracyView";
import { fullName, type NamedCase } from "./cases";

const groups = [
  ["inaccurate", "bad", "Wrong results: {0}"],
  ["error", "bad", "Did not run: {0}"],
  ["unavailable", "muted", "Unavailable here: {0}"],
] as const;

/** Each case that is not right, with the reason. */
export function Failures({ cases }: { cases: NamedCase[] }) {
  return groups.map(([status, tone, title]) => {
    const members = cases.filter((item) => item.status === status);
    if (members.length === 0) return null;
    return (
      <Callout tone={tone} title={t(title, members.length)}>
        {members.map((item) => (
          <div class="reason">
            <strong>
              {item.number}. {fullName(item)}
            </strong>
            {item.error && <p>{say(item.cause ?? uncoded(item.error))}</p>}
            {item.accuracy && <Reasons accuracy={item.accuracy} />}
          </div>
        ))}
      </Callout>
    );
  });
}
