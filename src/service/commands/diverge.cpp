#include "jobs/diverge.h"

#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control& control) {
  const std::string reference = *request.text("reference");
  return diverge({.reference = reference,
                  .model = request.text("model").value_or(reference),
                  .via = request.choice<Target>("via"),
                  .device = device_kind(request),
                  .threads = thread_counts(request).front(),
                  .precision = request.has("precision") ? std::optional(precisions(request).front())
                                                        : std::nullopt,
                  .options = request.texts("option"),
                  .data = data_request(request),
                  .limits = limit_overrides(request),
                  .isolation = isolation_of(request)},
                 control);
}

}  // namespace

Command diverge_command() {
  return {
      "diverge",
      "Name the first layer that goes wrong",
      {"nngauge diverge net.onnx net.mnn --input photo.jpg", "nngauge diverge net.onnx --via om",
       "nngauge diverge net.tflite net.tflite --precision fp16"},
      {{"",
        {{"reference", "REF", "An ONNX model, which runs in fp32 with no option", ValueKind::path,
          Count::one, Place::positional},
         {"model", "MODEL", "Its conversion. Without one, or with REF again: fp16 against fp32",
          ValueKind::path, Count::one, Place::optional_positional}}},
       {"Outputs alone",
        {{"via", "mnn|ncnn|tflite|ms|om",
          "Convert MODEL, or else REF, again and again with inner tensors as outputs. For an NPU, "
          "which shows none"}}},
       input_flags(),
       with_device_flag(setting_flags(Count::one)),
       judging_flags(),
       picture_flags(),
       on_flag(),
       isolation_flags()},
      execute};
}

}  // namespace nngauge
