import { useState } from "preact/hooks";
import { DoctorView } from "../report/DoctorView";
import { Header } from "../ui/Frame";
import { Callout } from "../ui/parts";
import { t } from "../words";
import { History } from "./History";
import { isActive, jobAddress, messageOf, useJobs, useLoaded, usePlace } from "./hooks";
import { JobPage } from "./JobPage";
import { RunPage } from "./RunPage";
import type { AppSettings, Job, Transport } from "./transport";

export function App({ settings, transport }: { settings: AppSettings; transport: Transport }) {
  const [page = "", id] = usePlace().split("/");
  const { jobs, error, refresh } = useJobs(transport);
  const [problem, setProblem] = useState("");
  const doctor = useLoaded("", () =>
    transport.call("ask", { request: { command: "doctor", "no-self-test": true } }),
  );
  const runtimes = doctor.value?.runtimes ?? [];

  const complain = (failure: unknown) => setProblem(messageOf(failure));
  const started = (job: Job) => void refresh().then(() => (location.hash = jobAddress(job)));
  const cancel = (job: Job) =>
    void transport.call("cancel", { id: job.id }).then(refresh, complain);
  const selfTest = () =>
    void transport.call("submit", { request: { command: "doctor" } }).then(started, complain);

  const active = jobs?.filter(isActive).length ?? 0;
  const job = jobs?.find((known) => known.id === id);
  const link = (place: string, text: string) => (
    <a href={`#${place}`} aria-current={page === place ? "page" : undefined}>
      {text}
    </a>
  );
  const failure = error ?? doctor.error ?? problem;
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
        {failure && <Callout alert tone="bad" title={failure} />}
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
              <button class="primary" onClick={selfTest}>
                {t("Run the self-test")}
              </button>
            </div>
            <DoctorView runtimes={runtimes} />
          </>
        )}
      </main>
    </>
  );
}
