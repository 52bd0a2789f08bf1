import { DoctorView } from "../report/DoctorView";
import { say } from "../say";
import { Header } from "../ui/Frame";
import { Guarded } from "../ui/Guarded";
import { Callout } from "../ui/parts";
import { t } from "../words";
import { History } from "./History";
import {
  isActive,
  jobAddress,
  useAttempts,
  useJobs,
  useLoaded,
  usePlace,
  useUnseenFailures,
} from "./hooks";
import { JobPage } from "./JobPage";
import { causeOf, Problems } from "./problems";
import { RunPage } from "./RunPage";
import type { AppSettings, Job, Transport } from "./transport";

export function App({ settings, transport }: { settings: AppSettings; transport: Transport }) {
  const [page, id] = usePlace();
  const { jobs, error, refresh } = useJobs(transport);
  const { problems, setProblems, busy, attempt, once } = useAttempts();
  const unseen = useUnseenFailures(jobs, id);
  const doctor = useLoaded("", () =>
    transport.call("ask", { request: { command: "doctor", "no-self-test": true } }),
  );
  const runtimes = doctor.value?.runtimes ?? [];

  const started = async (job: Job, failure?: unknown) => {
    await refresh();
    setProblems(failure ? [causeOf(failure)] : []);
    // Until the job is shown, its button could be pressed again.
    const shown = new Promise((done) => addEventListener("hashchange", done, { once: true }));
    location.hash = jobAddress(job);
    await shown;
  };
  const cancel = (job: Job) =>
    void attempt(() => transport.call("cancel", { id: job.id }).then(refresh));
  const selfTest = () =>
    once(async () => started(await transport.call("submit", { request: { command: "doctor" } })));

  const active = jobs?.filter(isActive).length ?? 0;
  const job = jobs?.find((known) => known.id === id);
  const link = (place: string, text: string) => (
    <a href={`#${place}`} aria-current={page === place ? "page" : undefined}>
      {text}
    </a>
  );
  const missing = id &&
    jobs &&
    !job && { code: "no_such_job", text: `there is no job '${id}'.`, args: { id } };
  return (
    <>
      <Header>
        <nav>
          {link("", t("Benchmark"))}
          {link(
            "results",
            active > 0 ? `${t("Results")} (${t("{0} to go", active)})` : t("Results"),
          )}
          {link("device", t("Device"))}
        </nav>
      </Header>
      <main>
        <Problems causes={[error, doctor.error, missing || null, ...problems]} />
        {unseen.map((failed) => (
          <Callout alert tone="bad" title={t("A {0} job failed.", failed.command)}>
            <a href={jobAddress(failed)}>{failed.cause && say(failed.cause)}</a>
          </Callout>
        ))}
        <Guarded>
          <RunPage
            transport={transport}
            settings={settings}
            runtimes={runtimes}
            visible={page !== "results" && page !== "device"}
            started={started}
          />
          {page === "results" && jobs && !job && <History jobs={jobs} cancel={cancel} />}
          {page === "results" && job && (
            <JobPage key={job.id} job={job} transport={transport} cancel={cancel} />
          )}
          {page === "device" && (
            <>
              <div class="toolbar">
                <h1 class="grow">
                  {doctor.value?.machine.cpu ?? t("Loading…")}{" "}
                  <small>{doctor.value?.machine.system}</small>
                </h1>
                <button class="primary" disabled={busy} onClick={selfTest}>
                  {t("Run the self-test")}
                </button>
              </div>
              <DoctorView runtimes={runtimes} />
            </>
          )}
        </Guarded>
      </main>
    </>
  );
}
