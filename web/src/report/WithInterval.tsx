import { measure, range } from "../format";
import type { Interval } from "../result";

export function WithInterval({ value, interval }: { value?: number; interval?: Interval | null }) {
  return (
    <>
      {measure(value)}
      {interval && interval[0] !== interval[1] && <small class="below">{range(interval)}</small>}
    </>
  );
}
