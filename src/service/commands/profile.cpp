#include "jobs/profile.h"

#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control& control) {
  return profile_models({.paths = request.texts("models"),
                         .reference = request.text("reference"),
                         .device = device_kind(request),
                         .threads = thread_counts(request).front(),
                         .precision = precisions(request).front(),
                         .options = request.texts("option"),
                         .data = data_request(request),
                         .time_s = request.number("time", 0, max_time_s),
                         .isolation = isolation_of(request)},
                        control);
}

}  // namespace

Command profile_command() {
  ParameterGroup inputs = input_flags();
  inputs.parameters.push_back(
      {"reference", "MODEL", "A model whose input shapes the others take", ValueKind::path});
  ParameterGroup settings = with_device_flag(setting_flags(Count::one));
  settings.parameters.push_back(
      {"time", "SECONDS", "At most, over all models. Default: 2 a model"});
  return {
      "profile",
      "Time each operator, or import an NPU's profile",
      {"nngauge profile net.onnx net.mnn net.tflite --html operators.html",
       "nngauge profile net.om --input input.bin", "nngauge profile capture/ --csv operators.csv"},
      {{"",
        {{"models", "MODEL|CSV|DIR", "Models to run, or captures of CANN Kit or Ascend",
          ValueKind::path, Count::many, Place::positional}}},
       inputs,
       settings,
       picture_flags(),
       device_flags(),
       isolation_flags()},
      execute};
}

}  // namespace nngauge
