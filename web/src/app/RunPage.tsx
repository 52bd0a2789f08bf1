import { useEffect, useState } from "preact/hooks";
import type { RuntimeInfo } from "../result";
import { t } from "../words";
import { unknownKinds, uploadAll, useDrop } from "./adding";
import { ChecksCard } from "./ChecksCard";
import { useChoices } from "./choices";
import { isFirstClick, useAttempts } from "./hooks";
import { InputsCard } from "./InputsCard";
import { ModelPicker } from "./ModelPicker";
import { Problems } from "./problems";
import { ProjectCard } from "./ProjectCard";
import { divergeRequest, profileRequest, runRequest, type Scope } from "./requests";
import { SettingsCard } from "./SettingsCard";
import { useShownForm } from "./shown-form";
import type { Added, AppSettings, Files, Job, Request, Transport } from "./transport";

interface Props {
  transport: Transport;
  settings: AppSettings;
  runtimes: RuntimeInfo[];
  visible: boolean;
  /** Shows the job. `failure` kept a second one from following it. */
  started: (job: Job, failure?: unknown) => Promise<void>;
}

export function RunPage({ transport, settings, runtimes, visible, started }: Props) {
  const stored = useChoices(settings.folder);
  const [files, setFiles] = useState<Files>();
  const shown = useShownForm(stored, files, transport);
  const { choices, listed, chosen, feeding, referenceIsModel } = shown;
  const form = { choices, change: stored.change };
  const { problems, busy, attempt, once } = useAttempts();

  const refresh = async () => {
    const found = await transport.call("files", {});
    setFiles(found);
    return found;
  };
  const readAgain = () => void attempt(() => refresh().then(shown.inspectAgain));
  // Reading a model takes CPU time from a job, so one that was read well is left alone.
  useEffect(() => {
    if (visible) void attempt(() => refresh().then(() => shown.error && shown.inspectAgain()));
  }, [visible]);

  const use = async ({ paths, refusals }: Added, references = false) => {
    const found = await refresh();
    const models = paths.filter((path) => found.models.some((model) => model.path === path));
    const tensors = paths.filter((path) => found.tensors.includes(path));
    const project = paths.find((path) => found.projects.includes(path));
    stored.change((before) => ({
      ...(project && { project }),
      ...(models.length > 0 && {
        backend: "",
        models: [...new Set([...before.models, ...models])],
      }),
      ...(tensors.length > 0 &&
        (references ? { accuracy: true, reference: "reference_data" } : { added: tensors })),
    }));
    shown.inspectAgain();
    return [...refusals, ...unknownKinds(paths, found)];
  };
  const limitMb = settings.max_upload_mb ?? Infinity;
  const upload = (dropped: File[]) =>
    attempt(async () => {
      location.hash = "";
      return use(await uploadAll(dropped, transport, limitMb));
    });
  const pick = (references: boolean) =>
    attempt(async () => use(await transport.pick!(references), references));
  useDrop((dropped) => void upload(dropped));

  const optioned = runtimes.filter((runtime) =>
    (chosen.length > 0 ? chosen : listed).some(({ backend }) => backend === runtime.backend),
  );
  const scopeOf = (models: Files["models"], mixed = false): Scope => ({
    models: models.map(({ path }) => path),
    backends: optioned.map(({ backend }) => backend),
    feeding,
    mixed,
    referenceIsModel,
    hasProject: Boolean(files?.projects.length),
  });
  const submit = (request: Request, extras = {}) =>
    transport.call("submit", { request, ...extras });
  const run = async (scope: Scope) => {
    const extras = { dump: choices.dump !== "", workbook: scope.mixed };
    const job = await submit(runRequest(choices, scope), extras);
    try {
      if (choices.profiling) await submit(profileRequest(choices, scope));
    } catch (error) {
      return started(job, error);
    }
    return started(job);
  };
  const suspects = chosen.filter(({ path }) => path !== choices.reference);
  const canDiverge =
    referenceIsModel && /\.onnx$/i.test(choices.reference) && suspects.length === 1;
  const diverge = async () => started(await submit(divergeRequest(choices, scopeOf(suspects))));

  if (!visible) return null;
  if (!files) {
    return problems.length > 0 ? (
      <Problems causes={problems} />
    ) : (
      <p class="empty">{t("Loading…")}</p>
    );
  }
  // Until the inputs are known, a request would lack what was given for them.
  const waiting = busy || shown.inspecting;
  const ifValid = (step: () => Promise<void>) => (event: MouseEvent) => {
    const button = event.currentTarget as HTMLButtonElement;
    if (isFirstClick(event) && button.form?.reportValidity()) once(step);
  };
  return (
    <form
      class="columns"
      // The browser cannot point at a wrong field that is folded away.
      onInvalidCapture={({ target }) =>
        (target as Element).closest("details")?.setAttribute("open", "")
      }
      onSubmit={(event) => {
        event.preventDefault();
        once(() => run(scopeOf(chosen)));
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
          pick={transport.pick ? pick : undefined}
          upload={upload}
          refresh={readAgain}
        />
        {!choices.project && (
          <InputsCard
            sizeNames={shown.sizeNames}
            feeding={feeding}
            change={(changed) => stored.change({ feeding: { ...feeding, ...changed } })}
            files={files}
            lead={shown.lead}
            fromReference={choices.accuracy && files.folders.includes(choices.reference)}
            unused={shown.unused}
            lost={shown.lost}
            error={shown.error}
          />
        )}
      </div>
      <div class="stack">
        <ProjectCard {...form} projects={files.projects} />
        {!choices.project && <SettingsCard {...form} runtimes={optioned} />}
        <ChecksCard {...form} files={files} feeding={feeding} />
      </div>
      <div class="actions">
        <Problems causes={problems} />
        <button class="primary" disabled={waiting || chosen.length === 0}>
          {t("Run")}
        </button>
        <button
          type="button"
          disabled={waiting || listed.length === 0}
          onClick={ifValid(() => run(scopeOf(listed, true)))}
        >
          {t("Run all")}
        </button>
        {canDiverge && (
          <button type="button" disabled={waiting} onClick={ifValid(diverge)}>
            {t("Find the wrong layer")}
          </button>
        )}
        <small>{t("{0} of {1} models chosen", chosen.length, listed.length)}</small>
      </div>
    </form>
  );
}
