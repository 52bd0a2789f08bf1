#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control&) {
  std::vector<std::string> paths = request.texts("candidates");
  if (paths.size() > 2)
    fail("compare takes a reference and one or two others, not {}.", paths.size());
  paths.insert(paths.begin(), *request.text("reference"));
  const Judging judging{request.choice<Precision>("precision").value_or(Precision::fp32),
                        limit_overrides(request), name_map(request)};
  return compare_files(paths, tensor_hint(request), judging);
}

}  // namespace

Command compare_command() {
  ParameterGroup judging = judging_flags();
  judging.parameters.insert(judging.parameters.begin(),
                            {"precision", "fp32|fp16|int8", "Whose limits apply. Default: fp32"});
  return {
      "compare",
      "Compare tensor files or dumps, two or three ways",
      {"nngauge compare expected.npy output.bin",
       "nngauge compare dumps/onnx dumps/npu dumps/npu_int8 --precision int8 --html plots.html"},
      {{"",
        {{"reference", "REF", "What is right: a tensor file, a dump or a folder of tensor files",
          ValueKind::path, Count::one, Place::positional},
         {"candidates", "A [B]", "What is checked against it", ValueKind::path, Count::many,
          Place::positional}}},
       judging,
       {"Raw and text files",
        {{"dtype", "TYPE", "Default: the other side's, or else float32"},
         {"shape", "1x3x240x320", "Default: the other side's, or else flat"}}}},
      execute};
}

}  // namespace nngauge
