import { fileName, shape } from "../format";
import type { TensorInfo } from "../result";
import { asChoices, Card, Check, Input, Select } from "../ui/parts";
import { t } from "../words";
import { type FormProps, isPicture, withEntry } from "./choices";
import type { Files } from "./transport";

interface Props extends FormProps {
  files: Files;
  /** The model whose inputs are shown. */
  lead?: string;
  inputs: TensorInfo[];
  error?: string;
}

export function InputsCard({ choices, change, files, lead, inputs, error }: Props) {
  const hasPicture =
    choices.folder || inputs.some(({ name }) => isPicture(choices.sources.get(name) ?? ""));
  const isOpen = (input: TensorInfo) => input.shape?.slice(1).includes(-1) ?? true;
  return (
    <Card
      title={t("Inputs")}
      hint={
        lead
          ? t("Those of {0}; the other models get the same values.", fileName(lead))
          : t("Choose a model to see its inputs.")
      }
    >
      {error && (
        <p class="problem" role="alert">
          {error}
        </p>
      )}
      <datalist id="sources">
        {["random", "const:0.5", ...files.tensors].map((source) => (
          <option value={source} />
        ))}
      </datalist>
      {inputs.map((input) => (
        <fieldset key={input.name}>
          <legend>
            <code>{input.name}</code>{" "}
            <small>
              {input.dtype} {shape(input.shape)}
            </small>
          </legend>
          <div class="fields">
            {!choices.folder && (
              <Input
                label={t("Values")}
                list="sources"
                placeholder={t("seeded noise")}
                value={choices.sources.get(input.name) ?? ""}
                onChange={(value) =>
                  change({ sources: withEntry(choices.sources, input.name, value) })
                }
              />
            )}
            <Input
              label={t("Shape")}
              value={choices.shapes.get(input.name) ?? ""}
              placeholder={
                input.shape?.map((size) => (size < 0 ? "?" : size)).join("x") ?? "1x3x224x224"
              }
              hint={
                isOpen(input)
                  ? t("The model leaves this open: give a shape, or a file that has one.")
                  : undefined
              }
              onChange={(value) => change({ shapes: withEntry(choices.shapes, input.name, value) })}
            />
          </div>
        </fieldset>
      ))}
      {lead && files.folders.length > 0 && (
        <Select
          label={t("Or a folder of inputs or samples")}
          value={choices.folder}
          onChange={(folder) => change({ folder })}
          choices={[["", t("None")], ...asChoices(files.folders)]}
        />
      )}
      {hasPicture && (
        <fieldset>
          <legend>
            {t("Pictures")} <small>{t("(pixel − mean) × scale")}</small>
          </legend>
          <div class="fields">
            <Input
              label={t("Mean")}
              placeholder="0"
              value={choices.mean}
              onChange={(mean) => change({ mean })}
            />
            <Input
              label={t("Scale")}
              placeholder="0.00392"
              value={choices.scale}
              onChange={(scale) => change({ scale })}
            />
          </div>
          <Check checked={choices.bgr} onChange={(bgr) => change({ bgr })}>
            BGR
          </Check>
          <Check checked={choices.letterbox} onChange={(letterbox) => change({ letterbox })}>
            {t("Letterbox")}
          </Check>
        </fieldset>
      )}
    </Card>
  );
}
