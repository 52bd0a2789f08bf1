// A placeholder here is always the value that applies if its field stays empty.
import { fileName, shape } from "../format";
import type { Message, TensorInfo } from "../result";
import { say } from "../say";
import { asChoices, Card, Check, Input, Select } from "../ui/parts";
import { t } from "../words";
import { type FedInput, type Feeding, hasPicture, isPicture } from "./feeding";
import type { Files } from "./transport";

interface FeedingProps {
  feeding: Feeding;
  change: (change: Partial<Feeding>) => void;
}

/** Integers take a picture's pixels as they are, unless they are quantised and told otherwise. */
function takesPixels({ dtype, quantisation }: TensorInfo, stated: boolean): boolean {
  if (dtype.includes("float")) return false;
  return !quantisation || (!stated && dtype.endsWith("int8"));
}

function Pictures({ feeding, change }: FeedingProps) {
  const [mean, scale] = [feeding.mean.trim(), feeding.scale.trim()];
  const fed = feeding.inputs.filter(({ source }) => feeding.folder || isPicture(source));
  const raw = fed.length > 0 && fed.every(({ info }) => takesPixels(info, Boolean(mean || scale)));
  return (
    <fieldset>
      <legend>
        {t("Pictures")}{" "}
        <small>
          {t(raw ? "this model takes the pixels as they are" : "(pixel − mean) × scale")}
        </small>
      </legend>
      <div class="fields">
        <Input
          label={t("Mean")}
          placeholder={raw ? t("not applied") : "0"}
          value={feeding.mean}
          onChange={(mean) => change({ mean })}
        />
        <Input
          label={t("Scale")}
          placeholder={raw ? t("not applied") : mean ? "1" : "0.00392157"}
          value={feeding.scale}
          onChange={(scale) => change({ scale })}
        />
      </div>
      <Check checked={feeding.bgr} onChange={(bgr) => change({ bgr })}>
        BGR
      </Check>
      <Check checked={feeding.letterbox} onChange={(letterbox) => change({ letterbox })}>
        {t("Letterbox")}
      </Check>
    </fieldset>
  );
}

interface OneInputProps {
  input: FedInput;
  fromFolder: boolean;
  fromReference: boolean;
  hasDims: boolean;
  change: (change: Partial<FedInput>) => void;
}

function OneInput({ input, fromFolder, fromReference, hasDims, change }: OneInputProps) {
  const { name, dtype, shape: declared } = input.info;
  const source = input.source.trim();
  const fromFile = fromFolder || (source ? !/^(random(:|$)|const:)/i.test(source) : fromReference);
  const isOpen = !declared || declared.slice(declared.length > 1 ? 1 : 0).includes(-1);
  const usualShape =
    hasDims && declared?.includes(-1)
      ? t("Named sizes")
      : fromFile && (declared?.includes(-1) ?? true)
        ? t("the file's")
        : isOpen
          ? undefined
          : declared.map((size) => (size < 0 ? 1 : size)).join("x") || "scalar";
  return (
    <fieldset>
      <legend>
        <code>{name}</code>{" "}
        <small>
          {dtype} {shape(declared)}
        </small>
      </legend>
      <div class="fields">
        {!fromFolder && (
          <Input
            label={t("Values")}
            list="sources"
            placeholder={t(fromReference ? "the reference's" : "seeded noise")}
            value={input.source}
            onChange={(source) => change({ source })}
          />
        )}
        <Input
          label={t("Shape")}
          value={input.shape}
          placeholder={usualShape}
          hint={
            isOpen && !hasDims
              ? t(
                  "The model leaves this open: give sizes such as 1x3x224x224, or a file that has them.",
                )
              : undefined
          }
          onChange={(shape) => change({ shape })}
        />
      </div>
    </fieldset>
  );
}

interface Props extends FeedingProps {
  files: Files;
  /** The model whose inputs are shown. */
  lead?: string;
  sizeNames: string[];
  /** Whether the reference is a folder, which holds inputs too. */
  fromReference: boolean;
  /** Files that were added and that no input takes, and settings that have no input now. */
  unused: string[];
  lost: FedInput[];
  error?: Message;
}

export function InputsCard(props: Props) {
  const { feeding, change, files, lead, error } = props;
  const changeInput = (input: FedInput) => (changed: Partial<FedInput>) =>
    change({ inputs: feeding.inputs.map((old) => (old === input ? { ...old, ...changed } : old)) });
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
          {say(error)}
        </p>
      )}
      {props.lost.map(({ info }) => (
        <p class="problem">
          {t("What was given for {0} is not used: no input here is clearly the same.", info.name)}
        </p>
      ))}
      {props.unused.map((path) => (
        <p class="problem">{t("{0} is not used. To use it, choose it under “Values”.", path)}</p>
      ))}
      <datalist id="sources">
        {["random", "const:0.5", ...files.tensors].map((source) => (
          <option value={source} />
        ))}
      </datalist>
      {feeding.inputs.map((input) => (
        <OneInput
          key={input.info.name}
          input={input}
          fromFolder={Boolean(feeding.folder)}
          fromReference={props.fromReference}
          hasDims={Boolean(feeding.dims.trim())}
          change={changeInput(input)}
        />
      ))}
      {props.sizeNames[0] && (
        <Input
          label={t("Named sizes")}
          value={feeding.dims}
          hint={t(
            "Such as {0}=16, or {0}=16,64 for a case of each. A semicolon separates names: {1}.",
            props.sizeNames.at(-1)!,
            props.sizeNames.join("; "),
          )}
          onChange={(dims) => change({ dims })}
        />
      )}
      {lead && files.folders.length > 0 && (
        <Select
          label={t("Or a folder of inputs or samples")}
          value={feeding.folder}
          onChange={(folder) => change({ folder })}
          choices={[["", t("None")], ...asChoices(files.folders)]}
        />
      )}
      {feeding.folder && (
        <Check checked={feeding.timeSamples} onChange={(timeSamples) => change({ timeSamples })}>
          {t("Time all samples")} <small>{t("and not the first alone")}</small>
        </Check>
      )}
      {hasPicture(feeding) && <Pictures feeding={feeding} change={change} />}
    </Card>
  );
}
