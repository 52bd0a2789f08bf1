// The core's messages name flags. Beside the form they name its fields instead.
import type { Phrase } from "../words";

/** The label of the field that stands for each flag. */
export const fields: Record<string, Phrase> = {
  input: "Values",
  shape: "Shape",
  dim: "Named sizes",
  mean: "Mean",
  scale: "Scale",
  reference: "Reference",
  dump: "Dump",
  device: "Device",
  rounds: "Run count",
  time: "Warm time (s)",
  threads: "Threads",
  precision: "Precision",
  option: "Options",
  cores: "Cores",
  "cool-to": "Cool down to (°C)",
  sustain: "Sustain (s)",
  letterbox: "Letterbox",
  task: "Judge as",
  "task-output": "Output to read",
  decode: "Box format",
  score: "Least score",
  iou: "NMS overlap",
  "min-agreement": "Least agreement",
  labels: "Labels",
  only: "Only this output",
};

/** The codes in whose wording a label can take each flag's place. */
export const relabelled = [
  "dead_reference",
  "empty_masks",
  "gpu_died",
  "input_filled_in",
  "nan_on_generated_input",
  "needs_task",
  "no_size_names",
  "no_such_dim",
  "only_nan",
  "output_without_reference",
  "outputs_ignore_inputs",
  "reference_not_used",
  "sizes_differ",
  "task_finds_nothing",
];

/** By code, where the label cannot just take the flag's place. */
export const fieldMessages: Record<string, { en: string; zh: string }> = {
  too_few_rounds: {
    en: "Too few rounds to tell which {checked|right case|case} is fastest; it takes a “Run count” of 6. The lowest median: case {number}, {name}, {ms} ms.",
    zh: "轮数太少，无法判断{checked|正确的用例中|用例中}哪个最快，“运行轮数”至少要 6。中位数最低的是用例 {number}，{name}，{ms} ms。",
  },
  no_interval: {
    en: "it is measured in only {rounds} {rounds|round|rounds}, too few for an interval. If you can wait, run it with a “Run count” of 6",
    zh: "它只测了 {rounds} 轮，不足以给出区间。如果可以等待，请把“运行轮数”设为 6",
  },
  accuracy_not_checked: {
    en: "Accuracy was not checked: tick “Accuracy”, and choose a reference",
    zh: "没有校验精度：请勾选“精度”并选择参考",
  },
  inputs_differ: {
    en: "“Values” differs from the inputs in {reference}, so its outputs may not apply; empty “Values” to use them",
    zh: "“数值”与 {reference} 中的输入不同，其中的输出可能不适用；清空“数值”即可使用其中的输入",
  },
  bad_number: {
    en: "{field} is {value}: give a {whole|whole number|number} from {least} to {most}.",
    zh: "{field}填的是 {value}：请填 {least} 到 {most} 之间的{whole|整数|数}。",
  },
  bad_choice: {
    en: "{field} is {value}: give one of {choices}.",
    zh: "{field}填的是 {value}：请从 {choices} 中选一个。",
  },
  not_one_per_channel: {
    en: "{field} has {count} values, but the model takes {channels} channels. Give one value, or one for each.",
    zh: "{field}有 {count} 个值，但模型有 {channels} 个通道。请填一个值，或每个通道各填一个。",
  },
  bad_shape: {
    en: "“Shape” is {value}: give whole sizes joined by x, such as 1x3x240x320, or 'scalar'.",
    zh: "“形状”填的是 {value}：请用 x 连接各维的整数大小，如 1x3x240x320，或填 scalar。",
  },
  shape_has_commas: {
    en: "“Shape” is {value}: sizes are joined by x, such as 1x3x240x320; commas separate whole shapes.",
    zh: "“形状”填的是 {value}：各维大小用 x 连接，如 1x3x240x320；逗号用来分隔多个形状。",
  },
  shape_does_not_fit: {
    en: "“Shape” is {shape}, but input '{input}' is {wanted}. Try {example}.",
    zh: "“形状”填的是 {shape}，但输入“{input}”是 {wanted}。可以试试 {example}。",
  },
  no_shape: {
    en: "input '{input}' states no shape. Fill in “Shape”, such as {example}, or give “Values” a .npy file.",
    zh: "输入“{input}”没有声明形状。请填写“形状”，如 {example}，或在“数值”中选择 .npy 文件。",
  },
  open_size: {
    en: "input '{input}' has a dynamic size: {shape}. Fill in “Shape”, such as {example}.",
    zh: "输入“{input}”含有动态维度：{shape}。请填写“形状”，如 {example}。",
  },
  no_such_device: {
    en: "{backend} has no {device} on this machine. Set “Device” to {devices}.",
    zh: "{backend} 在本机没有 {device}。请把“设备”设为 {devices}。",
  },
  cores_alike: {
    en: "“Cores” is {value}, but this device's cores are all alike, or it does not tell. Give some of {cores}.",
    zh: "“核心”填的是 {value}，但本设备的核心都一样，或无法得知其差别。请从 {cores} 中选择。",
  },
  no_such_cores: {
    en: "“Cores” is {value}: give big, little, or some of {cores}.",
    zh: "“核心”填的是 {value}：请填 big、little，或从 {cores} 中选择。",
  },
  no_temperature: {
    en: "This device lets no temperature be read. Empty “Cool down to”, and let it rest before.",
    zh: "本设备读不到温度。请清空“冷却至”，并让设备事先静置。",
  },
  not_cool: {
    en: "It is not down to {celsius} °C after {seconds} s. Raise “Cool down to”.",
    zh: "{seconds} 秒后仍未降到 {celsius} °C。请调高“冷却至”。",
  },
};
