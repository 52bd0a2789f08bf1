import { useState } from "preact/hooks";
import { size } from "../format";
import type { RuntimeInfo } from "../result";
import { asChoices, Card, Check, Select } from "../ui/parts";
import { t } from "../words";
import type { FormProps } from "./choices";
import type { Files } from "./transport";

interface Props extends FormProps {
  models: Files["models"];
  cut: boolean;
  runtimes: RuntimeInfo[];
  folder: string;
  limitMb: number;
  upload: (files: File[]) => Promise<void>;
  pick?: (references: boolean) => Promise<void>;
  refresh: () => void;
}

export function ModelPicker(props: Props) {
  const { choices, change, models } = props;
  const [busy, setBusy] = useState(false);
  const wait = (copying: Promise<void>) => {
    setBusy(true);
    void copying.finally(() => setBusy(false));
  };
  const { pick } = props;
  const toggle = (path: string, on: boolean) =>
    change({
      models: on ? [...choices.models, path] : choices.models.filter((other) => other !== path),
    });
  const isMissing = (backend: string) =>
    props.runtimes.some((runtime) => runtime.backend === backend && runtime.unavailable);
  return (
    <Card
      title={t("Models")}
      hint={props.folder}
      tools={
        <button type="button" class="quiet" onClick={props.refresh}>
          {t("Refresh")}
        </button>
      }
    >
      <Select
        label={t("Backend")}
        value={choices.backend}
        onChange={(backend) => change({ backend })}
        choices={[["", t("All")], ...asChoices(props.runtimes.map(({ backend }) => backend))]}
      />
      {models.length === 0 && (
        <p class="empty">
          {t(
            pick
              ? "No model here yet."
              : "No model here yet. Drop one on this page, or copy it into the folder.",
          )}
        </p>
      )}
      <ul class="list models">
        {models.map(({ path, backend, size_bytes }) => (
          <li key={path}>
            <Check checked={choices.models.includes(path)} onChange={(on) => toggle(path, on)}>
              <span class="grow">{path}</span>
              <small>
                {backend} · {isMissing(backend) ? t("unavailable") : size(size_bytes)}
              </small>
            </Check>
          </li>
        ))}
      </ul>
      {props.cut && (
        <p class="hint">{t("The folder holds more than is listed. Serve a smaller one.")}</p>
      )}
      {pick ? (
        <div class="toolbar">
          <button type="button" disabled={busy} onClick={() => wait(pick(false))}>
            {t(busy ? "Copying…" : "Add models or inputs")}
          </button>
          <button type="button" disabled={busy} onClick={() => wait(pick(true))}>
            {t("Add reference data")}
          </button>
        </div>
      ) : (
        <label class="drop">
          <input
            type="file"
            multiple
            onChange={({ currentTarget }) => {
              wait(props.upload(Array.from(currentTarget.files ?? [])));
              currentTarget.value = "";
            }}
          />
          {busy
            ? t("Copying…")
            : t("Drop or choose models and inputs, up to {0} MB each", props.limitMb)}
        </label>
      )}
    </Card>
  );
}
