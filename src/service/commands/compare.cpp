#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_compare(Flags& flags, Request& request) {
  auto& compare = request.settings.emplace<CompareSettings>();
  flags.add("",
            {operand("reference", "REF",
                     "What is right: a tensor file, a dump, a folder of tensor files, or a model",
                     into(compare.reference)),
             operand("candidates", "A [B]", "What is checked against it", into(compare.candidates),
                     Count::many)});
  flags.add("Judging", {{"precision", "fp32|fp16|int8",
                         "The same as --limits. Default: fp32, or the models' own",
                         into(compare.check.limits.row, choice<LimitRow>)}});
  add_map_flag(flags, compare.inputs.map);
  add_check_flags(flags, compare.check);
  flags.add("Raw and text files",
            {{"dtype", "TYPE",
              "Default: the other side's, or else float32. --shape gives their shape likewise",
              into(compare.dtype, read_dtype)}});
  add_input_flags(flags, compare.inputs, "Inputs of models");
  add_picture_flags(flags, compare.inputs.image);
  flags.add("Sound", {rate_flag(compare.inputs.stream.rate)});
  add_worker_flags(flags, request.where);
}

}  // namespace

Command compare_command() {
  return {
      "compare",
      "Compare tensor files, dumps or the outputs of models, two or three ways",
      {"nngauge compare expected.npy output.bin", "nngauge compare old.onnx new.onnx",
       "nngauge compare dumps/onnx dumps/npu dumps/npu_int8 --precision int8 --html plots.html"},
      declare_compare};
}

}  // namespace nngauge
