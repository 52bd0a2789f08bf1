import { useEffect, useRef, useState } from "preact/hooks";
import type { Message } from "../result";
import { causeOf } from "./problems";
import type { Job, Transport } from "./transport";

export const isActive = (job: Job): boolean => job.state === "queued" || job.state === "running";

/** The second click of a double click may meet another button, or the same one enabled again. */
export const isFirstClick = (event: MouseEvent): boolean => event.detail <= 1;

/**
 * What `load` gives for the present `key`; an answer to an earlier key is dropped. A new `reading`
 * loads it again, and the old answer stays meanwhile.
 */
export function useLoaded<Value>(
  key: string,
  load: () => Promise<Value | undefined>,
  reading = 0,
): { value?: Value; error?: Message; loading: boolean } {
  type State = { key: string; reading: number; value?: Value; error?: Message };
  const [state, setState] = useState<State>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ key, reading, value }),
      (error) => wanted && setState({ key, reading, error: causeOf(error) }),
    );
    return () => (wanted = false);
  }, [key, reading]);
  return state?.key === key ? { ...state, loading: state.reading !== reading } : { loading: true };
}

/** Runs what the user asks for, and keeps what went wrong in the last step: thrown, or given. */
export function useAttempts() {
  const [problems, setProblems] = useState<Message[]>([]);
  const [busy, setBusy] = useState(false);
  const atWork = useRef(false); // The state would tell only after the next drawing.
  const attempt = async (step: () => Promise<Message[] | void>) => {
    setProblems([]);
    const found = await step().catch((error) => [causeOf(error)]);
    if (found?.length) setProblems((others) => [...others, ...found]);
  };
  /** Does nothing while an earlier step of its kind is at work. */
  const once = (step: () => Promise<void>) => {
    if (atWork.current) return;
    setBusy((atWork.current = true));
    void attempt(step).finally(() => setBusy((atWork.current = false)));
  };
  return { problems, setProblems, busy, attempt, once };
}

/** Asks often while a job is at work, and seldom otherwise. */
export function useJobs(transport: Transport): {
  jobs?: Job[];
  error?: Message;
  refresh: () => Promise<void>;
} {
  const [state, setState] = useState<{ jobs?: Job[]; error?: Message }>({});
  const latest = useRef(0);
  const refresh = async () => {
    const turn = ++latest.current;
    const next = await transport.call("jobs", {}).then(
      (jobs) => ({ jobs, error: undefined }),
      (error) => ({ error: causeOf(error) }),
    );
    if (turn === latest.current) setState((before) => ({ ...before, ...next }));
  };
  useEffect(() => {
    const wait = state.error ? 3000 : !state.jobs ? 0 : state.jobs.some(isActive) ? 500 : 3000;
    const timer = setTimeout(() => void refresh(), wait);
    return () => clearTimeout(timer);
  }, [state]);
  return { ...state, refresh };
}

/** Jobs that failed while the page was open, until each has been looked at. */
export function useUnseenFailures(jobs: Job[] | undefined, open: string | undefined): Job[] {
  const seen = useRef<Set<string>>();
  const failed = jobs?.filter(({ state }) => state === "failed");
  if (!failed) return [];
  seen.current ??= new Set(failed.map(({ id }) => id));
  if (failed.some(({ id }) => id === open)) seen.current.add(open!);
  return failed.filter(({ id }) => !seen.current!.has(id));
}

/** The page and the job, from the part of the address after '#', so that Back and Reload work. */
export function usePlace(): [page: string, id?: string] {
  const [place, setPlace] = useState(location.hash.slice(1));
  useEffect(() => {
    const follow = () => setPlace(location.hash.slice(1));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  const [page = "", id] = place.split("/");
  // Unlike decodeURIComponent, this takes any text.
  return [page, id && new URLSearchParams(`id=${id}`).get("id")!];
}

export const jobAddress = (job: Job): string => `#results/${encodeURIComponent(job.id)}`;
