import { useContext, useMemo } from "preact/hooks";
import { moment } from "../format";
import { named, settings } from "../report/cases";
import { ResultView } from "../report/ResultView";
import { isRun, type Result } from "../result";
import { Preferences } from "../ui/Frame";
import { Callout, Card } from "../ui/parts";
import { numbers, Table } from "../ui/Table";
import { t } from "../words";
import { DumpViewer } from "./DumpViewer";
import { JobBadge, Progress } from "./History";
import { isActive, isFirstClick, useAttempts, useLoaded } from "./hooks";
import { Problems } from "./problems";
import type { Job, Transport } from "./transport";

function Finished({ result, transport }: { result: Result; transport: Transport }) {
  const cases = isRun(result) ? named(result.cases) : [];
  const dumped = cases.filter((item) => item.dump_dir);
  return (
    <>
      <ResultView result={result} />
      {dumped.length > 0 && <DumpViewer cases={dumped} transport={transport} />}
      {cases.length > 1 && (
        <Card title={t("Average Sum, by model and device")}>
          <Table
            label={t("Average Sum, by model and device")}
            rows={cases}
            columns={[
              { title: t("Model"), name: true, value: (item) => item.label.model },
              { title: t("Device"), value: (item) => item.device },
              { title: t("Settings"), value: (item) => settings(item.label) },
              { ...numbers("Sum", "ms"), value: (item) => item.stages_ms?.sum.avg },
            ]}
          />
        </Card>
      )}
    </>
  );
}

function formatsOf(job: Job, result: Result): [string, string][] {
  const formats: [string, string][] = [
    ["xlsx", "Excel"],
    ["json", "JSON"],
    ["html", "HTML"],
  ];
  if (result.profiles?.some(({ timeline }) => timeline.length > 0))
    formats.push(["trace", "Perfetto"]);
  if (job.has_dump) formats.push(["dump", t("Dump")]);
  return formats;
}

export function JobPage({
  job,
  transport,
  cancel,
}: {
  job: Job;
  transport: Transport;
  cancel: (job: Job) => void;
}) {
  const { language, dark } = useContext(Preferences);
  const { problems, attempt } = useAttempts();
  const { value: result, error } = useLoaded(String(job.has_result), async () =>
    job.has_result ? transport.call("result", { id: job.id }) : undefined,
  );
  // Not drawn again each time the jobs are polled.
  const view = useMemo(
    () => result && <Finished result={result} transport={transport} />,
    [result, language, dark],
  );
  const download = (format: string) => (event: MouseEvent) =>
    isFirstClick(event) && void attempt(() => transport.download(job.id, format));
  return (
    <>
      <div class="toolbar">
        <h1 class="grow">
          {job.command} <small>{moment(job.started)}</small>{" "}
          <span role="status">
            <JobBadge job={job} />
          </span>
        </h1>
        {result &&
          formatsOf(job, result).map(([format, name]) => (
            <button aria-label={t("Download {0}", name)} onClick={download(format)}>
              ↓ {name}
            </button>
          ))}
      </div>
      <Problems causes={[job.cause, error, ...problems]} />
      {job.workbook && (
        <Callout tone="good" title={t("The workbook is saved")}>
          <code class="path">{job.workbook}</code>
        </Callout>
      )}
      {!job.has_result && (
        <Card title={t(isActive(job) ? "Progress" : "To repeat it")}>
          {isActive(job) && <Progress job={job} cancel={cancel} />}
          <code class="command">{job.command_line}</code>
        </Card>
      )}
      {view}
    </>
  );
}
