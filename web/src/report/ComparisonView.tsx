import { cosine, fileLabels } from "../format";
import type { Comparison } from "../result";
import { Callout, Card, Notes } from "../ui/parts";
import { numbers, Table } from "../ui/Table";
import { t } from "../words";
import { AccuracyView, Reasons } from "./AccuracyView";

const letters = ["REF", "A", "B"];

export function ComparisonView({ comparison }: { comparison: Comparison }) {
  const labels = fileLabels(comparison.labels).map(
    (label, place) => `${letters[place] ?? place} ${label}`,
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
      {candidates.map(({ label, accuracy }) => (
        <Callout
          tone={accuracy.verdict === "pass" ? "good" : "bad"}
          title={t(
            accuracy.verdict === "pass"
              ? "{0} is within the {1} limits"
              : "{0} fails the {1} limits",
            label,
            accuracy.precision,
          )}
        >
          <Reasons accuracy={accuracy} />
          <Notes notes={accuracy.notes} />
        </Callout>
      ))}
      <AccuracyView candidates={candidates} />
      <Card title={t("Cosine of each pair")}>
        <Table
          label={t("Cosine of each pair")}
          rows={rows}
          columns={[
            { title: t("Tensor"), name: true, value: (row) => row.tensor },
            { title: t("File"), name: true, value: (row) => row.label },
            ...labels.map((_, place) => ({
              ...numbers(letters[place] ?? String(place), "", cosine),
              value: (row: Row) => row.cosines[place],
            })),
          ]}
        />
      </Card>
    </>
  );
}
