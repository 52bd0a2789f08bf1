import { fileName } from "../format";
import { asChoices, Card, Check, Select } from "../ui/parts";
import { t } from "../words";
import type { Choices, FormProps } from "./choices";
import type { Feeding } from "./feeding";
import { firstSettings } from "./requests";
import { TaskFields } from "./TaskFields";
import type { Files } from "./transport";

const family = (path: string) => fileName(path).split(".")[0];

function likelyReference(files: Files, { models, folder, inputs }: Feeding): string {
  const sources = files.models.map(({ path }) => path).filter((path) => /\.onnx$/i.test(path));
  const model =
    models.find((path) => sources.includes(path)) ??
    sources.find((path) => models.some((chosen) => family(chosen) === family(path))) ??
    sources[0];
  const data = files.folders.find((path) => path.endsWith("reference_data"));
  // Reference data hold for their own inputs alone.
  const hasInputs = folder || inputs.some(({ source }) => source);
  return (hasInputs ? (model ?? data) : (data ?? model)) ?? "";
}

export function ChecksCard(props: FormProps & { files: Files; feeding: Feeding }) {
  const { choices, change, files } = props;
  const paths = files.models.map(({ path }) => path);
  const { threads = "1", precision = "" } = firstSettings(choices);
  const judges = choices.accuracy && !choices.project;
  return (
    <Card title={t("Also")}>
      {!choices.project && (
        <Check
          checked={choices.accuracy}
          onChange={(accuracy) =>
            change({
              accuracy,
              reference: choices.reference || likelyReference(files, props.feeding),
            })
          }
        >
          {t("Accuracy")} <small>{t("check every output against a reference")}</small>
        </Check>
      )}
      <Check checked={choices.profiling} onChange={(profiling) => change({ profiling })}>
        {t("Profiling")} <small>{t("time each operator, in a job of its own")}</small>
      </Check>
      {!choices.project &&
        choices.profiling &&
        `${choices.threads}${choices.precision}`.includes(",") && (
          <p class="hint">
            {t("It takes the first of each list: threads {0}, {1}.", threads, precision)}
          </p>
        )}
      <div class="fields">
        {judges && (
          <Select
            label={t("Reference")}
            required
            value={choices.reference}
            onChange={(reference) => change({ reference })}
            hint={choices.reference ? undefined : t("Nothing can be checked without one.")}
            choices={[["", t("None")], ...asChoices([...paths, ...files.folders])]}
          />
        )}
        {judges && <TaskFields choices={choices} change={change} files={files} />}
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
