import { useEffect, useState } from "preact/hooks";
import { isInspection, type Runtime } from "../result";
import { asChoices, Callout, Card, Check, Select } from "../ui/parts";
import { t } from "../words";
import {
  type Choices,
  defaults,
  divergeRequest,
  type FormProps,
  profileRequest,
  runRequest,
  type Scope,
} from "./choices";
import { messageOf, useLoaded } from "./hooks";
import { InputsCard } from "./InputsCard";
import { ModelPicker } from "./ModelPicker";
import { SettingsCard } from "./SettingsCard";
import type { AppSettings, Files, Job, Request, Transport } from "./transport";

interface Props {
  transport: Transport;
  settings: AppSettings;
  runtimes: Runtime[];
  visible: boolean;
  started: (job: Job) => void;
}

function ChecksCard({ choices, change, files }: FormProps & { files: Files }) {
  const paths = files.models.map(({ path }) => path);
  const likely =
    files.folders.find((path) => path.endsWith("reference_data")) ??
    [...choices.models, ...paths].find((path) => /\.onnx$/i.test(path));
  return (
    <Card title={t("Also")}>
      <Check
        checked={choices.accuracy}
        onChange={(accuracy) =>
          change({ accuracy, reference: choices.reference || (likely ?? "") })
        }
      >
        {t("Accuracy")} <small>{t("check every output against a reference")}</small>
      </Check>
      <Check checked={choices.profiling} onChange={(profiling) => change({ profiling })}>
        {t("Profiling")} <small>{t("time each operator, in a job of its own")}</small>
      </Check>
      <div class="fields">
        {choices.accuracy && (
          <Select
            label={t("Reference")}
            value={choices.reference}
            onChange={(reference) => change({ reference })}
            choices={[["", t("None")], ...asChoices([...paths, ...files.folders])]}
          />
        )}
        <Select
          label={t("Dump")}
          value={choices.dump}
          onChange={(dump) => change({ dump: dump as Choices["dump"] })}
          choices={[
            ["", t("None")],
            ["outputs", t("Inputs and outputs")],
            ["layers", t("Those, and the NPU's layers")],
          ]}
        />
      </div>
    </Card>
  );
}

/** Files may be dropped anywhere; the browser would otherwise open them in place of the page. */
function useDrop(take: (files: File[]) => void) {
  useEffect(() => {
    const handle = (event: DragEvent) => {
      event.preventDefault();
      if (event.type === "drop") take(Array.from(event.dataTransfer?.files ?? []));
    };
    for (const type of ["dragover", "drop"] as const) addEventListener(type, handle);
    return () => {
      for (const type of ["dragover", "drop"] as const) removeEventListener(type, handle);
    };
  });
}

export function RunPage({ transport, settings, runtimes, visible, started }: Props) {
  const [choices, setChoices] = useState(defaults);
  const [files, setFiles] = useState<Files>();
  const [problem, setProblem] = useState("");
  const form = {
    choices,
    change: (change: Partial<Choices>) => setChoices((before) => ({ ...before, ...change })),
  };
  const attempt = (step: () => Promise<void>) => {
    setProblem("");
    return step().catch((error) => setProblem(messageOf(error)));
  };
  const refresh = async () => setFiles(await transport.call("files", {}));
  useEffect(() => void (visible && attempt(refresh)), [visible]);

  const choose = (paths: string[]) => {
    setChoices((before) => ({ ...before, backend: "", models: [...before.models, ...paths] }));
    return refresh();
  };
  const limitMb = settings.max_upload_mb ?? Infinity;
  const upload = (dropped: File[]) =>
    attempt(async () => {
      location.hash = "";
      for (const file of dropped) {
        if (file.size > limitMb * 2 ** 20) {
          throw new Error(
            t("{0} is larger than {1} MB. Copy it into the folder instead.", file.name, limitMb),
          );
        }
        if (transport.upload) await choose([await transport.upload(file)]);
      }
    });
  const inApp = transport.pick !== undefined;
  const pick = (references: boolean) =>
    attempt(async () => choose(await transport.pick!(references)));
  useDrop((dropped) => void upload(dropped));

  const listed =
    files?.models.filter(({ backend }) => !choices.backend || backend === choices.backend) ?? [];
  const chosen = listed.filter(({ path }) => choices.models.includes(path));
  const referenceIsModel =
    choices.accuracy && Boolean(files?.models.some(({ path }) => path === choices.reference));
  const lead = referenceIsModel ? choices.reference : chosen[0]?.path;
  const inspected = useLoaded(lead ?? "", async () =>
    lead ? transport.call("ask", { request: { command: "inspect", model: lead } }) : undefined,
  );
  const inputs = inspected.value && isInspection(inspected.value) ? inspected.value.inputs : [];
  const scopeOf = (models: Files["models"], mixed: boolean): Scope => ({
    models: models.map(({ path }) => path),
    backends: models.map(({ backend }) => backend),
    inputs,
    mixed,
    referenceIsModel,
  });

  const submit = (request: Request, extras = {}) =>
    transport.call("submit", { request, ...extras });
  const run = (scope: Scope) =>
    void attempt(async () => {
      const extras = { dump: choices.dump !== "", workbook: inApp && scope.mixed };
      const job = await submit(runRequest(choices, scope), extras);
      if (choices.profiling) await submit(profileRequest(choices, scope));
      started(job);
    });
  const suspects = chosen.filter(({ path }) => path !== choices.reference);
  const suspect =
    referenceIsModel &&
    /\.onnx$/i.test(choices.reference) &&
    suspects.length === 1 &&
    suspects[0]!.path;

  const warning = problem && <Callout alert tone="bad" title={problem} />;
  if (!visible) return null;
  if (!files) return <>{warning || <p class="empty">{t("Loading…")}</p>}</>;
  const backends = (chosen.length > 0 ? chosen : listed).map(({ backend }) => backend);
  return (
    <form
      class="columns"
      onSubmit={(event) => {
        event.preventDefault();
        run(scopeOf(chosen, false));
      }}
    >
      <div class="stack">
        <ModelPicker
          {...form}
          models={listed}
          cut={files.cut}
          runtimes={runtimes}
          folder={settings.folder}
          limitMb={limitMb}
          pick={inApp ? pick : undefined}
          upload={upload}
          refresh={() => void attempt(refresh)}
        />
        <InputsCard {...form} files={files} lead={lead} inputs={inputs} error={inspected.error} />
      </div>
      <div class="stack">
        <SettingsCard
          {...form}
          runtimes={runtimes.filter(({ backend }) => backends.includes(backend))}
        />
        <ChecksCard {...form} files={files} />
      </div>
      <div class="actions">
        {warning}
        <button class="primary" disabled={chosen.length === 0}>
          {t("Run")}
        </button>
        <button
          type="button"
          disabled={listed.length === 0}
          onClick={({ currentTarget }) =>
            currentTarget.form?.reportValidity() && run(scopeOf(listed, true))
          }
        >
          {t("Run all")}
        </button>
        {suspect && (
          <button
            type="button"
            onClick={() =>
              void attempt(async () =>
                started(await submit(divergeRequest(choices, scopeOf(suspects, false), suspect))),
              )
            }
          >
            {t("Find the wrong layer")}
          </button>
        )}
        <small>{t("{0} of {1} models chosen", chosen.length, listed.length)}</small>
      </div>
    </form>
  );
}
