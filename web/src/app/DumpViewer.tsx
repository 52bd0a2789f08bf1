import { useState } from "preact/hooks";
import { fullName, type NamedCase } from "../report/cases";
import { TensorView } from "../report/TensorView";
import { say } from "../say";
import { Card, Input, numberedChoices, Select } from "../ui/parts";
import { t } from "../words";
import { useLoaded } from "./hooks";
import type { Transport } from "./transport";

/** Each of `cases` has a dump. */
export function DumpViewer({ cases, transport }: { cases: NamedCase[]; transport: Transport }) {
  const [chosen, setChosen] = useState("0");
  const item = cases[Number(chosen)]!;
  const names = [...item.inputs, ...item.outputs].map(({ name }) => name);
  const [wanted, setWanted] = useState(String(item.inputs.length));
  const [offset, setOffset] = useState("0");
  const index = Math.min(Number(wanted), names.length - 1);
  const request = { command: "tensor", source: item.dump_dir!, offset: offset || "0" };
  const { value, error } = useLoaded(JSON.stringify(request), () =>
    transport.call("ask", { request }),
  );
  const tensor = value?.tensors?.[index];
  return (
    <Card title={t("Dumped tensors")}>
      <div class="fields">
        <Select
          label={t("Case")}
          value={chosen}
          onChange={setChosen}
          choices={numberedChoices(cases.map(fullName))}
        />
        <Select
          label={t("Tensor")}
          value={String(index)}
          onChange={setWanted}
          choices={numberedChoices(names)}
        />
        <Input
          label={t("Values from index")}
          limits={[0, 2 ** 31]}
          value={offset}
          onChange={setOffset}
        />
      </div>
      {error && (
        <p class="problem" role="alert">
          {say(error)}
        </p>
      )}
      {tensor && <TensorView tensor={tensor} />}
    </Card>
  );
}
