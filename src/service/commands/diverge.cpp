#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_diverge(Flags& flags, Request& request) {
  auto& diverge = request.settings.emplace<DivergeSettings>();
  flags.add("",
            {operand("reference", "REF", "An ONNX model, which runs in fp32 with no option",
                     into(diverge.reference)),
             {"model", "MODEL", "Its conversion. Without one, or with REF again: fp16 against fp32",
              into(diverge.model), Count::one, FileUse::read, Place::optional_operand}});
  flags.add("Outputs alone",
            {{"via", "mnn|ncnn|tflite|ms|om",
              "Convert MODEL, or else REF, again and again with inner tensors as outputs. For an "
              "NPU, which shows none",
              into(diverge.via, choice<Target>)}});
  add_input_flags(flags, diverge.inputs);
  add_case_flags(flags, diverge.cases, Count::one);
  add_map_flag(flags, diverge.inputs.map);
  add_limit_flags(flags, diverge.limits, diverge.only);
  add_picture_flags(flags, diverge.inputs.image);
  add_stream_flags(flags, diverge.inputs.stream);
  flags.add("Sound and streams",
            {{"step", "N", "The step whose layers are compared, from 0. Default: the first bad one",
              into(diverge.step, whole<std::size_t>(0, max_elements))}});
  add_on_flags(flags, request.where);
  add_worker_flags(flags, request.where);
  add_project_flags(flags);
}

}  // namespace

Command diverge_command() {
  return {
      "diverge",
      "Name the first layer that goes wrong",
      {"nngauge diverge net.onnx net.mnn --input photo.jpg", "nngauge diverge net.onnx --via om",
       "nngauge diverge net.onnx net.param --precision fp16 --on arm"},
      declare_diverge};
}

}  // namespace nngauge
