import { shape } from "../format";
import type { BlamedNode, FailingPart, NodeTensor, Rewrite } from "../result";
import { Callout, Card, Facts } from "../ui/parts";
import { Table } from "../ui/Table";
import { t } from "../words";

const tensorsText = (tensors: NodeTensor[]) =>
  tensors
    .map((one) => `${one.constant ? `${t("constant")} ` : ""}${one.dtype} ${shape(one.shape)}`)
    .join(", ");

function someNames(names: string[]): string {
  const shown = names.slice(0, 5).join(", ");
  return names.length > 5 ? t("{0} and {1} more", shown, String(names.length - 5)) : shown;
}

function nodeFact(node: BlamedNode): [string, string] {
  const attributes = Object.entries(node.attributes).map(([name, value]) => `${name}=${value}`);
  const ends = `${tensorsText(node.inputs)} → ${tensorsText(node.outputs)}`;
  return [node.op_type, [node.name, ...attributes, ends].join("; ")];
}

export function BlamedPart({ model, part }: { model: string; part: FailingPart }) {
  const types = part.nodes.map((node) => node.op_type).join(" + ");
  const weights = part.real_weights
    ? t("It holds your real weights.")
    : t("It holds none of your weights.");
  const inputs = part.real_inputs ? t("It is computed from your input.") : t("It is made up.");
  return (
    <Callout tone="bad" title={t("{0} fails because of {1}", model, types)}>
      <Facts
        facts={[
          ...part.nodes.map(nodeFact),
          [t("Nodes like it"), someNames(part.alike)],
          [t("By itself"), part.error],
          [t("Reproducer"), `${part.reproducer} — ${weights}`],
          [t("Its input"), part.inputs && `${part.inputs} — ${inputs}`],
        ]}
      />
    </Callout>
  );
}

export function Rewrites({ rows }: { rows: (Rewrite & { model: string })[] }) {
  if (rows.length === 0) return null;
  return (
    <Card title={t("Rewrites")}>
      <Table
        label={t("Rewrites")}
        rows={rows}
        columns={[
          { title: t("Model"), value: (row) => row.model },
          { title: t("Rewrite"), value: (row) => row.text },
          { title: t("Nodes"), value: (row) => someNames(row.nodes) },
          { title: t("Holds only if"), value: (row) => row.condition ?? "" },
        ]}
      />
    </Card>
  );
}
