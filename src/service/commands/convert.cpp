#include "jobs/convert.h"

#include "base/text.h"
#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control& control) {
  if (!request.has("to") || !request.has("out")) {
    fail("convert needs --to and --out, as in --to all --out ported/.");
  }
  Request named = request;
  const auto is_all = [](const std::string& text) { return lower_case(trim(text)) == "all"; };
  const bool all = std::erase_if(named.values["to"], is_all) > 0;
  const auto variants = request.choices<Precision>("variants");
  return convert_and_check({.model = *request.text("model"),
                            .targets = named.choices<Target>("to"),
                            .all = all,
                            .variants = variants.empty() ? std::vector{Precision::fp32} : variants,
                            .out = *request.text("out"),
                            .overwrite = request.has("overwrite"),
                            .data = data_request(request),
                            .limits = limit_overrides(request),
                            .isolation = isolation_of(request)},
                           control);
}

}  // namespace

Command convert_command() {
  return {
      "convert",
      "Convert an ONNX model, and check each result against it",
      {"nngauge convert net.onnx --to all --out ported/",
       "nngauge convert net.onnx --to mnn,onnx --variants fp16,int8 --input samples/ --out small/"},
      {{"",
        {{"model", "MODEL.onnx", "It is never changed", ValueKind::path, Count::one,
          Place::positional}}},
       {"Converting",
        {{"to", "mnn,ncnn,tflite,ms|all",
          "Also om, with Huawei's omg on the PATH, and onnx, the repaired graph", ValueKind::text,
          Count::list},
         {"variants", "fp32,fp16,int8",
          "How the weights are stored; int8 is calibrated on --input. Default: fp32",
          ValueKind::text, Count::list},
         {"out", "DIR", "Where the models go", ValueKind::destination},
         overwrite_flag()}},
       input_flags(),
       limit_flags(),
       picture_flags(),
       isolation_flags()},
      execute};
}

}  // namespace nngauge
