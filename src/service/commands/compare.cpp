#include <algorithm>

#include "backend/formats.h"
#include "jobs/compare_models.h"
#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

bool is_model(const std::string& path) {
  return format_of(path) && !std::filesystem::is_directory(path);
}

Result execute(const Request& request, const Control& control) {
  std::vector<std::string> paths = request.texts("candidates");
  if (paths.size() > 2)
    fail("compare takes a reference and one or two others, not {}.", paths.size());
  paths.insert(paths.begin(), *request.text("reference"));
  const Judging judging{request.choice<Precision>("precision").value_or(Precision::fp32),
                        limit_overrides(request), name_map(request)};
  if (std::all_of(paths.begin(), paths.end(), is_model))
    return compare_models(paths, data_request(request), judging, isolation_of(request), control);

  if (const auto model = std::find_if(paths.begin(), paths.end(), is_model); model != paths.end()) {
    fail(
        "{}: this is a model, and another side is not. Give only models or only tensors, or use "
        "`nngauge run MODEL --expect FILE`.",
        *model);
  }
  if (request.has("input") || request.texts("shape").size() > 1)
    fail("--input and a second --shape are for models, and these are tensors. Leave them out.");
  return compare_files(paths, tensor_hint(request), judging);
}

}  // namespace

Command compare_command() {
  ParameterGroup judging = judging_flags();
  judging.parameters.insert(
      judging.parameters.begin(),
      {"precision", "fp32|fp16|int8", "Whose limits apply. Default: fp32, or the models' own"});
  ParameterGroup inputs = input_flags();
  inputs.title = "Inputs of models";
  return {
      "compare",
      "Compare tensor files, dumps or the outputs of models, two or three ways",
      {"nngauge compare expected.npy output.bin", "nngauge compare old.onnx new.onnx",
       "nngauge compare dumps/onnx dumps/npu dumps/npu_int8 --precision int8 --html plots.html"},
      {{"",
        {{"reference", "REF",
          "What is right: a tensor file, a dump, a folder of tensor files, or a model",
          ValueKind::path, Count::one, Place::positional},
         {"candidates", "A [B]", "What is checked against it", ValueKind::path, Count::many,
          Place::positional}}},
       judging,
       {"Raw and text files",
        {{"dtype", "TYPE",
          "Default: the other side's, or else float32. --shape gives their shape likewise"}}},
       inputs,
       picture_flags(),
       isolation_flags()},
      execute};
}

}  // namespace nngauge
