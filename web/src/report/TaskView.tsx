// What --task found: the figures, and the samples that differ most.
import { cosine, measure, percent } from "../format";
import type { Example, ShownBox, Task } from "../result";
import { say } from "../say";
import { Card, Facts } from "../ui/parts";
import { t } from "../words";
import { type Candidate, VerdictBadge } from "./AccuracyView";
import { WaveformsView } from "./WaveformsView";

const metricNames = { accuracy: "accuracy", map50: "mAP50", miou: "mIoU" } as const;

function figures(task: Task): [string, string | false][] {
  const shown = (value: number | null, format: (value: number) => string) =>
    value != null && format(value);
  const decibels = (value: number) => `${measure(value)} dB`;
  const against = (sides?: { reference: number; output: number } | null) =>
    sides != null &&
    t("{0}; the reference has {1}", percent(sides.output), percent(sides.reference));
  const { truth, first_difference: first } = task;
  return [
    [
      t("Boxes"),
      task.found != null &&
        t("{0} found, {1} lost, {2} added", task.found, task.lost ?? 0, task.added ?? 0),
    ],
    ["Top-1", shown(task.top1, percent)],
    ["Top-5", shown(task.top5, percent)],
    [t("KL divergence"), shown(task.kl_divergence, measure)],
    [t("First difference"), first != null && `${first.sample} ${changeText(first)}`],
    [
      t("Commonest changes"),
      task.changes
        .map(({ reference, output, count }) => `${reference}→${output} (${count})`)
        .join(", "),
    ],
    [
      t("IoU by class"),
      task.classes.map(({ label, iou }) => `${label}: ${percent(iou)}`).join(", "),
    ],
    [t("Worst cosine"), shown(task.worst_cosine, cosine)],
    [t("Neighbours kept"), shown(task.neighbour_overlap, percent)],
    ["SI-SDR", shown(task.si_sdr_db, decibels)],
    [t("Worst segment's SI-SDR"), shown(task.worst_si_sdr_db, decibels)],
    [t("Level"), shown(task.level_db, decibels)],
    [t("Worst segment's level"), shown(task.worst_level_db, decibels)],
    [t("Against the labels: {0}", truth ? t(metricNames[truth.metric]) : ""), against(truth)],
    [t("Against the labels: {0}", "mAP50-95"), against(truth?.map50_95)],
  ];
}

const changeText = ({ row, reference, output }: Example["rows"][number]) =>
  t("row {0}: class {1}, not {2}", row, output, reference);

function Box({ box }: { box: ShownBox }) {
  const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = box.corners.map((share) => 100 * share);
  return (
    <span
      class={`box ${box.state}`}
      title={t("{0}: class {1}, score {2}", t(box.state), box.label, measure(box.score))}
      style={{ left: `${x1}%`, top: `${y1}%`, width: `${x2 - x1}%`, height: `${y2 - y1}%` }}
    />
  );
}

function Sample({ example }: { example: Example }) {
  const name = example.sample || t("The input");
  return (
    <figure>
      {example.jpeg_base64 && (
        <div class="picture">
          <img alt={name} src={`data:image/jpeg;base64,${example.jpeg_base64}`} />
          {[...example.boxes].reverse().map((box) => (
            <Box box={box} />
          ))}
        </div>
      )}
      <figcaption>
        <code>{name}</code> {percent(example.agreement)}
        {example.rows.map((row) => (
          <small class="below">{changeText(row)}</small>
        ))}
      </figcaption>
    </figure>
  );
}

function Legend() {
  return (
    <p class="legend">
      {(["found", "lost", "added"] as const).map((state) => (
        <span>
          <span class={`box ${state}`} /> {t(state)}
        </span>
      ))}
    </p>
  );
}

export function TaskView({ candidates }: { candidates: Candidate[] }) {
  const judged = candidates.flatMap(({ label, accuracy: { task } }) =>
    task ? [{ label, task }] : [],
  );
  if (judged.length === 0) return null;
  return (
    <Card
      title={t("Decisions")}
      hint={t(
        "What each model decides, beside the reference. The samples are those that differ most.",
      )}
    >
      {judged.map(({ label, task }) => (
        <div class="reason">
          <strong>{label}</strong> <VerdictBadge verdict={task.verdict} />
          <p>{say(task.cause)}</p>
          <Facts facts={figures(task)} />
          {task.waveforms && <WaveformsView waveforms={task.waveforms} />}
          {task.examples.length > 0 && (task.kind === "boxes" || task.kind === "mask") && (
            <Legend />
          )}
          <div class="examples">
            {task.examples.map((example) => (
              <Sample example={example} />
            ))}
          </div>
        </div>
      ))}
    </Card>
  );
}
