#include <algorithm>
#include <cctype>

#include "base/error.h"
#include "base/text.h"
#include "service/commands/commands.h"

namespace nngauge {
namespace {

// As atc spells it: Kirin9020, KirinX90.
std::string chip_name(const std::string& flag, const std::string& text) {
  std::string name(trim(text));
  std::erase(name, ' ');
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || !std::all_of(name.begin(), name.end(), is_plain))
    fail("{}: '{}' is not the name of a chip. Give one such as Kirin9020.", flag, text);
  if (const std::string lower = lower_case(name); lower.starts_with("kirin"))
    name = lower.starts_with("kirinx") ? "KirinX" + name.substr(6) : "Kirin" + name.substr(5);
  return name;
}

void declare_convert(Flags& flags, Request& request) {
  auto& convert = request.settings.emplace<ConvertSettings>();
  const auto take_target = [&convert](const std::string& flag, const std::string& text) {
    if (lower_case(trim(text)) == "all") {
      convert.all = true;
    } else {
      convert.targets.push_back(choice<Target>(flag, text));
    }
  };
  flags.add("", {operand("model", "MODEL.onnx", "It is never changed", into(convert.model))});
  flags.add("Converting",
            {{"to", "mnn,ncnn,tflite,ms|all",
              "Also om, with Huawei's atc or omg on the PATH, and onnx, the repaired graph",
              take_target, Count::list},
             {"variants", "fp32,fp16,int8,...",
              "Also int8-dynamic, int8-weights, int8-mixed and fp16-mixed. int8 is calibrated on "
              "--input; a mixed one keeps the fewest layers in float that pass. Default: fp32",
              into(convert.variants, choice<Variant>), Count::list},
             search_time_flag(convert.search_time_s),
             {"chip", "NAME", "The Kirin chip that om is compiled for, such as Kirin9020",
              into(convert.chip, chip_name)},
             {"device", "cpu|npu", "What ms is rewritten for and checked on. Default: cpu",
              into(convert.device, choice<Device>)},
             {"out", "DIR", "Where the models go", into(convert.out), Count::one, FileUse::written},
             overwrite_flag(convert.overwrite)});
  flags.add("Checking", {{"precision", "fp32|fp16",
                          "What the ports compute in. Default: fp16 for an fp16 variant where an "
                          "ARM processor can, and else fp32",
                          into(convert.precision, choice<Precision>)}});
  add_input_flags(flags, convert.inputs);
  add_map_flag(flags, convert.inputs.map);
  add_check_flags(flags, convert.check);
  add_picture_flags(flags, convert.inputs.image);
  add_stream_flags(flags, convert.inputs.stream);
  add_on_flags(flags, request.where);
  add_worker_flags(flags, request.where);
  add_project_flags(flags);
}

}  // namespace

Command convert_command() {
  return {"convert",
          "Convert an ONNX model, and check each result against it",
          {"nngauge convert net.onnx --to all --out ported/",
           "nngauge convert net.onnx --to all --variants int8-mixed --input samples/ --out small/"},
          declare_convert};
}

}  // namespace nngauge
