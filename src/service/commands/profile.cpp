#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_profile(Flags& flags, Request& request) {
  auto& profile = request.settings.emplace<ProfileSettings>();
  flags.add("",
            {operand("models", "MODEL|CSV|DIR", "Models to run, or captures of CANN Kit or Ascend",
                     into(profile.paths), Count::many)});
  add_input_flags(flags, profile.inputs);
  flags.add("Inputs", {{"reference", "MODEL", "A model whose input shapes the others take",
                        into(profile.reference), Count::one, FileUse::read}});
  add_case_flags(flags, profile.cases, Count::one);
  flags.add("Settings", {{"time", "SECONDS", "At most, over all models. Default: 2 a model",
                          into(profile.time_s, number(0, max_time_s))}});
  add_map_flag(flags, profile.inputs.map);
  add_picture_flags(flags, profile.inputs.image);
  add_stream_flags(flags, profile.inputs.stream);
  add_timing_device_flags(flags, request.where);
  add_worker_flags(flags, request.where);
  add_project_flags(flags);
}

}  // namespace

Command profile_command() {
  return {
      "profile",
      "Time each operator, or import an NPU's profile",
      {"nngauge profile net.onnx net.mnn net.tflite --html operators.html",
       "nngauge profile net.om --input input.bin", "nngauge profile capture/ --csv operators.csv"},
      declare_profile};
}

}  // namespace nngauge
