import { fileName, shape, size } from "../format";
import { type Inspection, sizeNames } from "../result";
import { Card, Facts, Notes } from "../ui/parts";
import { numbers, Table } from "../ui/Table";
import { t } from "../words";

export function InspectionView({ inspection }: { inspection: Inspection }) {
  const tensors = [
    ...inspection.inputs.map((tensor) => ({ ...tensor, side: t("Inputs") })),
    ...inspection.outputs.map((tensor) => ({ ...tensor, side: t("Outputs") })),
  ];
  const parts = (inspection.placement ?? []).map(
    (part) => `${part.name} → ${part.device}: ${Object.keys(part.operators).join(", ")}`,
  );
  return (
    <>
      <Card title={fileName(inspection.model)}>
        <Facts
          facts={[
            [t("File"), `${inspection.format}, ${size(inspection.size_bytes)}`],
            [t("Weights"), inspection.weights],
            [t("Named sizes"), sizeNames(inspection).join(", ")],
          ]}
        />
        <Table
          label={t("Tensor")}
          rows={tensors}
          columns={[
            { title: t("Kind"), value: (row) => row.side },
            { title: t("Tensor"), name: true, value: (row) => row.name },
            { title: t("Type"), value: (row) => row.dtype },
            { title: t("Shape"), value: (row) => shape(row.shape) },
          ]}
        />
        <Notes notes={[...parts, ...inspection.model_notes]} />
      </Card>
      <Card title={t("Operators")}>
        <Table
          label={t("Operators")}
          rows={Array.isArray(inspection.operators) ? [] : Object.entries(inspection.operators)}
          order={{ column: 1, descending: true }}
          columns={[
            { title: t("Type"), name: true, value: ([type]) => type },
            { ...numbers(t("Count"), "", String), value: ([, count]) => count },
          ]}
        />
      </Card>
    </>
  );
}
