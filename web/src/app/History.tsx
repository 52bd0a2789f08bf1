import { fileName, moment } from "../format";
import { Badge, Card, type Tone } from "../ui/parts";
import { t } from "../words";
import { isActive, isFirstClick, jobAddress } from "./hooks";
import type { Job } from "./transport";

export function JobBadge({ job }: { job: Job }) {
  // The server has not read its Result yet.
  if (job.has_result && !job.command) return <Badge tone="muted">{t("Loading…")}</Badge>;
  const tone: Tone =
    job.state === "failed" ? "bad" : job.state !== "done" ? "muted" : job.well ? "good" : "warning";
  return <Badge tone={tone}>{t(tone === "warning" ? "not all pass" : job.state)}</Badge>;
}

export function Progress({ job, cancel }: { job: Job; cancel: (job: Job) => void }) {
  return (
    <div class="progress">
      <progress max={1} value={job.progress} aria-label={t("Progress")} />
      <small>
        {job.state === "queued"
          ? t("Waiting for its turn")
          : `${Math.round(job.progress * 100)}% · ${job.doing}`}
      </small>
      <button onClick={(event) => isFirstClick(event) && cancel(job)}>{t("Cancel")}</button>
    </div>
  );
}

export function History({ jobs, cancel }: { jobs: Job[]; cancel: (job: Job) => void }) {
  return (
    <Card
      title={t("Results")}
      hint={t("They are kept as files in nngauge-results, inside the folder.")}
    >
      {jobs.length === 0 && (
        <p class="empty">
          {t("Nothing has run yet.")} <a href="#">{t("Choose a model")}</a>
        </p>
      )}
      <ul class="list">
        {jobs.map((job) => (
          <li key={job.id}>
            <a class="job" href={jobAddress(job)}>
              <span class="grow">
                <strong>{job.command || job.id}</strong>{" "}
                {job.models.slice(0, 4).map(fileName).join(", ")}
                {job.models.length > 4 && ` +${job.models.length - 4}`}
                <small class="below">{moment(job.started)}</small>
              </span>
              <JobBadge job={job} />
            </a>
            {isActive(job) && <Progress job={job} cancel={cancel} />}
          </li>
        ))}
      </ul>
    </Card>
  );
}
