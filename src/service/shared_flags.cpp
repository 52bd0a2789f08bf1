#include "service/shared_flags.h"

#include <limits>

#include "base/text.h"
#include "service/device_settings.h"

namespace nngauge {
namespace {

constexpr double any_number = 1e30;

Precision read_precision(const std::string& flag, const std::string& text) {
  if (lower_case(trim(text)) == name_of(Storage::int8)) {
    fail(
        "--precision int8: that is a property of the model file, and is found by itself. Give "
        "fp32 or fp16.");
  }
  return choice<Precision>(flag, text);
}

NameMap::value_type pair_in(const std::string& text,
                            fmt::format_string<const std::string&> refusal) {
  const std::size_t equals = text.rfind('=');
  if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) fail(refusal, text);
  return {text.substr(0, equals), text.substr(equals + 1)};
}

NameMap::value_type read_pair(const std::string&, const std::string& text) {
  return pair_in(text, "--map {}: write OUT=REF, with the model's name first.");
}

}  // namespace

Flag operand(std::string name, std::string value_name, std::string help, Take take, Count count) {
  return {std::move(name), std::move(value_name), std::move(help), std::move(take),
          count,           FileUse::read,         Place::operand};
}

Flag signature_flag(std::optional<std::string>& signature) {
  return {"signature", "NAME", "Which signature of a TFLite model runs. Default: its first",
          into(signature)};
}

void add_input_flags(Flags& flags, InputSettings& inputs, const std::string& group) {
  flags.add(
      group,
      {{"input", "[NAME=]SOURCE",
        "A tensor file, a picture, a sound, a folder of inputs or of samples, random, random:LO:HI "
        "or const:V. Default: seeded noise",
        into(inputs.inputs, source_of(Side::input)), Count::many, FileUse::source},
       {"shape", "[NAME=]1x3x240x320", "The shape of an input that the model leaves open",
        [&inputs](auto&, auto& text) { add_shapes(inputs.shape_sets, text); }, Count::many},
       {"dim", "NAME=N[,N...]",
        "A named size, in every input that has it; `nngauge inspect` shows the names",
        [&inputs](auto&, auto& text) { add_dims(inputs.dim_sets, text); }, Count::many},
       {"layout", "NAME=NCHW|NHWC",
        "Where an input or output has its channels. Default: as its graph or format shows",
        [&inputs](auto&, auto& text) { add_layout(inputs.choices.layouts, text); }, Count::many},
       signature_flag(inputs.choices.signature),
       {"seed", "N", "For the noise, and the order of turns. Default: 0",
        into(inputs.seed, read_seed)}});
}

void add_time_samples_flag(Flags& flags, InputSettings& inputs, const std::string& group) {
  flags.add(group, {toggle("time-samples", "Time all samples in turn, and not the first alone",
                           inputs.time_samples)});
}

void add_project_flags(Flags& flags) {
  const Take nothing = [](auto&, auto&) {};
  flags.add("Project", {{"config", "FILE",
                         "A project file. Default: nngauge.toml in a folder that is an operand",
                         nothing, Count::one, FileUse::read},
                        {"no-config", "", "Read no project file", nothing, Count::none}});
}

Flag rate_flag(std::optional<int>& rate) {
  return {
      "rate", "HZ",
      "The sample rate that the model wants; a sound at another is resampled. Default: the file's",
      into(rate, whole(100, 768'000))};
}

void add_stream_flags(Flags& flags, StreamSettings& stream) {
  const auto carry = [](const std::string&, const std::string& text) {
    return pair_in(text, "--carry {}: write OUT=IN, with the output's name first.");
  };
  flags.add(
      "Sound and streams",
      {rate_flag(stream.rate),
       {"hop", "N", "Cut a sound into steps that are N samples apart, each as long as the input",
        into(stream.hop, whole<std::size_t>(1, 1 << 24))},
       {"carry", "OUT=IN",
        "Feed an output back at each step, from zeros on. An array with one more leading axis than "
        "its input is then a series of steps",
        into(stream.carries, carry), Count::many}});
}

void add_picture_flags(Flags& flags, ImageOptions& image) {
  const auto any = number(-any_number, any_number);
  flags.add(
      "Pictures",
      {toggle("letterbox", "Keep the proportions and pad, instead of stretching", image.letterbox),
       toggle("bgr", "Give the channels as BGR, not RGB", image.bgr),
       {"mean", "M[,M,M]", "A value is (pixel - mean) * scale, with pixels from 0 to 255",
        into(image.mean, any), Count::list},
       {"scale", "S[,S,S]", "Default: 1 with --mean, and else 1/255", into(image.scale, any),
        Count::list}});
}

Flag option_flag(std::vector<BackendOption>& options) {
  const auto option = [](auto&, const std::string& text) { return parse_backend_option(text); };
  return {"option", "BACKEND.KEY=VALUE", "A backend's own setting; `nngauge doctor` lists them",
          into(options, option), Count::many};
}

void add_case_flags(Flags& flags, CaseSettings& cases, Count count, Count devices) {
  const bool list = count == Count::list;
  const bool all = devices == Count::list;
  flags.add(
      list ? "Settings (lists multiply into cases)" : "Settings",
      {{"threads", list ? "1,2" : "N", "Default: 1", into(cases.threads, whole(1, 256)), count},
       {"precision", list ? "fp32,fp16" : "fp32|fp16", "Default: fp32",
        into(cases.precisions, read_precision), count},
       option_flag(cases.options),
       {"device", all ? "cpu,npu,gpu" : "cpu|npu|gpu",
        all ? "Default: every one that the backend has here, but gpu"
            : "Default: npu for .om files, else cpu",
        into(cases.devices, choice<Device>), devices}});
}

void add_map_flag(Flags& flags, NameMap& map) {
  flags.add("Judging",
            {{"map", "OUT=REF", "Which of the model's tensors is which of the reference's",
              into(map, read_pair), Count::many}});
}

void add_limit_flags(Flags& flags, LimitOverrides& limits, std::vector<std::string>& only) {
  const auto limit = number(0, any_number);
  flags.add("Judging",
            {{"only", "OUTPUT", "An output that matters; the others are not judged. Default: all",
              into(only), Count::many},
             {"limits", "fp32|fp16|int8",
              "Whose limits apply. Default: by how the bulk of the model runs",
              into(limits.row, choice<LimitRow>)},
             {"max-rel-l2", "X", "Limit for the error's L2 norm over the reference's",
              into(limits.rel_l2, limit)},
             {"max-peak", "X", "Limit for the largest error over the reference's largest value",
              into(limits.peak, limit)},
             {"max-channel", "X", "Limit for the relative L2 of the worst channel",
              into(limits.channel, limit)},
             {"min-match-rate", "X", "The share of an integer output that must be equal",
              into(limits.match_rate, number(0, 1))}});
}

void add_check_flags(Flags& flags, CheckSettings& check) {
  TaskSettings& task = check.task;
  const auto share = number(0, 1);
  flags.add(
      "Judging decisions",
      {{"task", "classes|boxes|mask|embedding|audio",
        "What the outputs mean. Their decisions are then judged, and not their values",
        into(task.kind, choice<TaskKind>)},
       {"task-output", "NAME", "The reference's output to read, where several could be meant",
        into(task.output)},
       {"decode", "FORMAT|FILE.py",
        "How outputs become boxes: yolov5, yolov8, rows, split, ssd, or your decode(outputs)",
        into(task.decode), Count::one, FileUse::script},
       {"score", "S", "The score from which a box counts. Default: 0.25", into(task.score, share)},
       {"iou", "T", "The overlap at which NMS drops a box. Default: 0.45", into(task.iou, share)},
       {"min-agreement", "A", "The limit, from 0 to 1. Default: the task's own",
        into(task.min_agreement, share)},
       {"labels", "FILE|DIR",
        "The truth: class subfolders, a table of file and class, YOLO text files, COCO JSON "
        "or mask pictures",
        into(task.labels), Count::one, FileUse::read}});
  add_limit_flags(flags, check.limits, check.only);
}

Flag search_time_flag(double& seconds) {
  return {"search-time", "SECONDS",
          "For all the searches for int8-mixed and fp16-mixed ports together. Default: 300",
          into(seconds, number(0, max_time_s))};
}

Flag overwrite_flag(bool& overwrite) {
  return toggle("overwrite", "Also replace models there that nngauge did not make from this source",
                overwrite);
}

DType read_dtype(const std::string& flag, const std::string& text) {
  const auto names = enum_names(DType{});
  // The first is "unsupported".
  return static_cast<DType>(1 + read_choice(flag, text, {names.begin() + 1, names.end()}));
}

std::uint64_t read_seed(const std::string& flag, const std::string& text) {
  return whole<std::uint64_t>(0, std::numeric_limits<std::int64_t>::max())(flag, text);
}

}  // namespace nngauge
