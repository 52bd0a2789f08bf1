import { cosine, fileLabels, operandLetter } from "../format";
import type { Comparison } from "../result";
import { Card } from "../ui/parts";
import { numbers, Table } from "../ui/Table";
import { t } from "../words";
import { AccuracyView, Reasons, VerdictBadge } from "./AccuracyView";
import { RoutineNotes } from "./RoutineNotes";
import { TaskView } from "./TaskView";

export function ComparisonView({ comparison }: { comparison: Comparison }) {
  const labels = fileLabels(comparison.labels).map(
    (label, place) => `${operandLetter(place)} ${label}`,
  );
  const candidates = comparison.comparisons.map((accuracy, index) => ({
    label: labels[index + 1] ?? String(index + 1),
    accuracy,
  }));
  const rows = comparison.cosine_matrices.flatMap((matrix) =>
    matrix.cosine.map((cosines, place) => ({
      tensor: matrix.tensor,
      label: labels[place],
      cosines,
    })),
  );
  type Row = (typeof rows)[number];
  return (
    <>
      <Card title={t("What was compared")}>
        <strong>{labels[0]}</strong>
        {candidates.map(({ label, accuracy }) => (
          <div class="reason">
            <strong>{label}</strong> <VerdictBadge verdict={accuracy.verdict} />
            <Reasons accuracy={accuracy} />
            <RoutineNotes notes={accuracy.notes} />
          </div>
        ))}
      </Card>
      <TaskView candidates={candidates} />
      <AccuracyView candidates={candidates} />
      <Card title={t("Cosine of each pair")}>
        <Table
          label={t("Cosine of each pair")}
          rows={rows}
          columns={[
            { title: t("Tensor"), name: true, value: (row) => row.tensor },
            { title: t("File"), name: true, value: (row) => row.label },
            ...labels.map((_, place) => ({
              ...numbers(operandLetter(place), "", cosine),
              value: (row: Row) => row.cosines[place],
            })),
          ]}
        />
      </Card>
    </>
  );
}
