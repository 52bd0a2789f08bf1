import { useState } from "preact/hooks";
import { cosine, elementOrNan, percent, shape } from "../format";
import type { Accuracy, OutputAccuracy, Quality, Verdict } from "../result";
import { say } from "../say";
import { Chart } from "../ui/Chart";
import { barsHeight } from "../ui/chart-style";
import { asChoices, Badge, Card, Notes, numberedChoices, Select, type Tone } from "../ui/parts";
import { type Column, numbers, Table } from "../ui/Table";
import { t } from "../words";
import { blandAltman, density, type Plotted, quantiles, scatter, violin } from "./plots";

export interface Candidate {
  label: string;
  accuracy: Accuracy;
}
type Row = OutputAccuracy & { label: string };

const qualityTones: Record<Quality, Tone> = {
  excellent: "good",
  good: "good",
  acceptable: "warning",
  poor: "bad",
};

/** A high cosine must not look like a pass beside a verdict that is none. */
function qualityTone(quality: Quality, verdict: Verdict): Tone {
  return verdict !== "pass" && qualityTones[quality] === "good" ? "muted" : qualityTones[quality];
}

export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  const tones: Record<Verdict, Tone> = { pass: "good", unproven: "warning", fail: "bad" };
  return <Badge tone={tones[verdict]}>{t(verdict)}</Badge>;
}

/** Why each failed output failed. */
export function Reasons({ accuracy }: { accuracy: Accuracy }) {
  return (
    <>
      {accuracy.outputs
        .filter((output) => output.verdict === "fail")
        .map((output) => (
          <p>
            <code>{output.name}</code> {output.cause ? say(output.cause) : output.reason}{" "}
            <strong>{output.suspect}</strong>
          </p>
        ))}
    </>
  );
}

function columns(rows: Row[]): Column<Row>[] {
  const counted = rows.some((row) => row.match_rate != null);
  return [
    { title: t("Case"), name: true, value: (row) => row.label },
    {
      title: t("Output"),
      name: true,
      value: (row) => row.name,
      show: (row) => (
        <>
          {row.name}
          {row.reference !== row.name && <small class="below">= {row.reference}</small>}
        </>
      ),
    },
    {
      title: t("Verdict"),
      value: (row) => row.verdict,
      show: (row) => <VerdictBadge verdict={row.verdict} />,
    },
    { ...numbers(t("Relative L2")), value: (row) => row.rel_l2 },
    { ...numbers("RMSE"), value: (row) => row.rmse },
    { ...numbers("MAE"), value: (row) => row.mae },
    { ...numbers(t("Max error")), value: (row) => row.max_abs },
    ...(counted
      ? [{ ...numbers(t("Match rate"), "", percent), value: (row: Row) => row.match_rate }]
      : []),
    { ...numbers(t("Cosine"), "", cosine), value: (row) => row.cosine },
    {
      title: t("Quality"),
      value: (row) => row.cosine,
      show: (row) =>
        row.quality && <Badge tone={qualityTone(row.quality, row.verdict)}>{t(row.quality)}</Badge>,
    },
  ];
}

function sampleLines({ label, accuracy: { samples, task } }: Candidate): string[] {
  if (!samples) return [];
  // With a task, a sample does not fail by itself.
  if (task && samples.failed === 0) {
    return [
      `${label}: ${t("Of {0} samples, the tensors' figures are those of the worst, {1}.", samples.count, samples.worst)}`,
    ];
  }
  const agreement = samples.agreement.map(
    ({ output, top1, top5 }) => ` ${output}: top-1 ${percent(top1)}, top-5 ${percent(top5)}.`,
  );
  return [
    `${label}: ${t("{0} of {1} samples fail; the worst is {2}.", samples.failed, samples.count, samples.worst)}${agreement.join("")}`,
  ];
}

// A Result from an earlier release has plots of an output that fails by NaN or Inf. They leave out
// those very places, and so show two sides that agree.
const plotsOf = (row: Row) =>
  row.verdict === "fail" && row.cosine == null && row.rmse == null ? null : row.plots;

/** What the plots do not show of it. */
function omissions(row: Row): string[] {
  const plots = plotsOf(row);
  const counts = [row.label, row.nan_count, row.inf_count];
  if (row.nan_count + row.inf_count > 0) {
    return [
      plots
        ? t("{0}: the plots leave out {1} NaN and {2} Inf, which the reference has too.", ...counts)
        : t("{0} is not plotted: it holds {1} NaN and {2} Inf.", ...counts),
    ];
  }
  if (!plots) {
    return [
      t(
        "{0} is not plotted: it is missing or of another size, or too few values are finite on both sides.",
        row.label,
      ),
    ];
  }
  return plots.output.density
    ? []
    : [t("{0} has no density curve: its values are all equal.", row.label)];
}

function FivePlots({ plotted }: { plotted: Plotted[] }) {
  const names = [t("Reference"), ...plotted.map(({ label }) => label)];
  const { count, sampled } = plotted[0]!.plots;
  return (
    <>
      <p class="hint">
        {t(
          "Distributions are of {0} of the {1} values. The worst points are always drawn, and ringed.",
          sampled,
          count,
        )}
      </p>
      <div class="charts">
        <Chart title={t("Scatter")} option={scatter(plotted)} />
        <Chart title={t("Bland-Altman")} option={blandAltman(plotted)} />
        <Chart title={t("Kernel density")} option={density(plotted)} />
        <Chart title={t("Q-Q")} option={quantiles(plotted)} />
        <Chart
          title={t("Violin")}
          option={violin(plotted)}
          height={Math.max(260, barsHeight(names))}
          wide
        />
      </div>
    </>
  );
}

function CloseUp({ candidates, rows }: { candidates: Candidate[]; rows: Row[] }) {
  const worst = [...rows].sort(
    (a, b) =>
      Number(b.verdict === "fail") - Number(a.verdict === "fail") ||
      (b.rel_l2 ?? 0) - (a.rel_l2 ?? 0),
  )[0]!;
  const labels = candidates.map(({ label }) => label);
  const start = labels.indexOf(worst.label);
  const [output, setOutput] = useState(worst.reference);
  const [first, setFirst] = useState(String(start));
  const [second, setSecond] = useState(candidates.length === 2 ? String(1 - start) : "");
  const shown = rows.filter(
    (row) =>
      row.reference === output && [first, second].includes(String(labels.indexOf(row.label))),
  );
  const plotted = shown.flatMap((row) => {
    const plots = plotsOf(row);
    return plots ? [{ label: row.label, plots }] : [];
  });
  const elements = shown.flatMap((row) =>
    row.worst_elements.map((place) => ({ ...place, label: row.label })),
  );
  return (
    <Card title={t("One output, close up")}>
      <div class="fields">
        <Select
          label={t("Output")}
          value={output}
          onChange={setOutput}
          choices={asChoices([...new Set(rows.map((row) => row.reference))])}
        />
        {labels.length > 1 && (
          <>
            <Select
              label={t("Case")}
              value={first}
              onChange={setFirst}
              choices={numberedChoices(labels)}
            />
            <Select
              label={t("Beside it")}
              value={second}
              onChange={setSecond}
              choices={[["", t("None")], ...numberedChoices(labels)]}
            />
          </>
        )}
      </div>
      <Notes notes={shown.flatMap(omissions)} />
      {plotted.length > 0 && <FivePlots plotted={plotted} />}
      {elements.length > 0 && (
        <details>
          <summary>{t("Worst elements")}</summary>
          <Table
            label={t("Worst elements")}
            rows={elements}
            columns={[
              { title: t("Case"), name: true, value: (row) => row.label },
              { title: t("Index"), value: (row) => shape(row.index) },
              { ...numbers(t("Reference"), "", elementOrNan), value: (row) => row.reference },
              { ...numbers(t("Output"), "", elementOrNan), value: (row) => row.output },
            ]}
          />
        </details>
      )}
    </Card>
  );
}

export function AccuracyView({ candidates }: { candidates: Candidate[] }) {
  const rows = candidates.flatMap(({ label, accuracy }) =>
    accuracy.outputs.map((output) => ({ ...output, label })),
  );
  if (rows.length === 0) return null;
  return (
    <>
      <Card
        title={t("Accuracy")}
        hint={t(
          "The verdict rests on the errors. Quality comes from the cosine alone, which can hide a broken model.",
        )}
      >
        <Table label={t("Accuracy")} rows={rows} columns={columns(rows)} />
        <Notes notes={candidates.flatMap(sampleLines)} />
      </Card>
      <CloseUp candidates={candidates} rows={rows} />
    </>
  );
}
