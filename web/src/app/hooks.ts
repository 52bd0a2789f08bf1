import { useEffect, useState } from "preact/hooks";
import type { Job, Transport } from "./transport";

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
export const isActive = (job: Job): boolean => job.state === "queued" || job.state === "running";

/** What `load` gives for the present `key`; an answer to an earlier key is dropped. */
export function useLoaded<Value>(
  key: string,
  load: () => Promise<Value | undefined>,
): { value?: Value; error?: string } {
  const [state, setState] = useState<{ key: string; value?: Value; error?: string }>();
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setState({ key, value }),
      (error) => wanted && setState({ key, error: messageOf(error) }),
    );
    return () => (wanted = false);
  }, [key]);
  return state?.key === key ? state : {};
}

/** Asks often while a job is at work, and seldom otherwise. */
export function useJobs(transport: Transport): {
  jobs?: Job[];
  error?: string;
  refresh: () => Promise<void>;
} {
  const [state, setState] = useState<{ jobs?: Job[]; error?: string }>({});
  const refresh = () =>
    transport.call("jobs", {}).then(
      (jobs) => setState({ jobs }),
      (error) => setState((before) => ({ ...before, error: messageOf(error) })),
    );
  useEffect(() => {
    const wait = state.error ? 3000 : !state.jobs ? 0 : state.jobs.some(isActive) ? 500 : 3000;
    const timer = setTimeout(() => void refresh(), wait);
    return () => clearTimeout(timer);
  }, [state]);
  return { ...state, refresh };
}

/** The part of the address after '#', so that Back and Reload work. */
export function usePlace(): string {
  const [place, setPlace] = useState(location.hash.slice(1));
  useEffect(() => {
    const follow = () => setPlace(location.hash.slice(1));
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return decodeURIComponent(place);
}

export const jobAddress = (job: Job): string => `#results/${encodeURIComponent(job.id)}`;
