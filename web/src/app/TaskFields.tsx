// What the outputs mean, so that decisions are judged and not values.
import { asChoices, Input, Select } from "../ui/parts";
import { t } from "../words";
import type { Choices, FormProps } from "./choices";
import { takesLabels } from "./requests";
import type { Files } from "./transport";

const tasks = [
  ["", "Tensors"],
  ["classes", "Classes"],
  ["boxes", "Boxes"],
  ["mask", "A mask"],
  ["embedding", "Embeddings"],
  ["audio", "Sound"],
] as const;
const boxFormats = ["yolov8", "yolov5", "rows", "split", "ssd"];

export function TaskFields({ choices, change, files }: FormProps & { files: Files }) {
  const { task } = choices;
  const field = (key: keyof Choices) => ({
    value: choices[key] as string,
    onChange: (value: string) => change({ [key]: value }),
  });
  return (
    <>
      <Select
        label={t("Judge as")}
        {...field("task")}
        choices={tasks.map(([kind, name]) => [kind, t(name)])}
      />
      {task === "boxes" && (
        <>
          <Select label={t("Box format")} {...field("decode")} choices={asChoices(boxFormats)} />
          <Input label={t("Least score")} placeholder="0.25" limits={[0, 1]} {...field("score")} />
          <Input label={t("NMS overlap")} placeholder="0.45" limits={[0, 1]} {...field("iou")} />
        </>
      )}
      {task && (
        <>
          <Input
            label={t("Output to read")}
            placeholder={t("the one that fits")}
            {...field("taskOutput")}
          />
          <Input
            label={t("Least agreement")}
            placeholder={t("the task's own")}
            limits={[0, 1]}
            {...field("minAgreement")}
          />
        </>
      )}
      {takesLabels(task) && (
        <>
          <Input
            label={t("Labels")}
            placeholder={t("None")}
            list="label-folders"
            {...field("labels")}
          />
          <datalist id="label-folders">
            {files.folders.map((folder) => (
              <option value={folder} />
            ))}
          </datalist>
        </>
      )}
      <Input label={t("Only this output")} placeholder={t("all")} {...field("only")} />
    </>
  );
}
