#include "jobs/run.h"

#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control& control) {
  if (request.has("dump-format") && !request.has("dump")) fail("--dump-format needs --dump DIR.");
  return run_models(
      {.models = request.texts("models"),
       .devices = device_kinds(request),
       .threads = thread_counts(request),
       .precisions = precisions(request),
       .options = request.texts("option"),
       .data = data_request(request),
       .reference = request.text("reference"),
       .limits = limit_overrides(request),
       .dump_dir = request.text("dump"),
       .dump_format = request.choice<DumpFormat>("dump-format").value_or(DumpFormat::npy),
       .rounds = static_cast<int>(request.integer("rounds", 1, 1000).value_or(RunRequest().rounds)),
       .time_s = request.number("time", 0, max_time_s),
       .pause_ms = request.number("pause", 0, 60'000).value_or(0),
       .sustain_s = request.number("sustain", 0.1, 3600).value_or(0),
       .isolation = isolation_of(request)},
      control);
}

}  // namespace

Command run_command() {
  ParameterGroup settings = setting_flags(Count::list);
  settings.parameters.push_back({"device", "cpu,npu",
                                 "Default: every device that the backend has here", ValueKind::text,
                                 Count::list});
  return {
      "run",
      "Benchmark models and check their outputs",
      {"nngauge run net.onnx net.mnn net.tflite --reference net.onnx --threads 1,2",
       "nngauge run models/ --on hdc:FMR0223 --cores big --sustain 120",
       "nngauge run models/ --rounds 20 --html report.html",
       "nngauge run net.onnx --input photo.jpg --time 0 --dump dumps/"},
      {{"",
        {{"models", "MODEL|DIR", "Model files; a folder means every model below it",
          ValueKind::path, Count::many, Place::positional}}},
       {"What is right",
        {{"reference", "MODEL|DIR", "A model, a dump or another folder of tensors",
          ValueKind::path},
         {"expect", "[NAME=]FILE", "One output's right values", ValueKind::source, Count::many}}},
       input_flags(),
       settings,
       {"Measuring",
        {{"rounds", "N", "Fresh loads of each case; an interval needs 6. Default: 10"},
         {"time", "SECONDS",
          "For warm inferences, over all cases; 0 skips them. Default: 2, and 1 a case"},
         {"pause", "MS", "Idle time before each warm inference, as in an app. Default: 0"},
         {"sustain", "SECONDS",
          "Then run each case alone for so long, and say when it slowed down"}}},
       {"Dump",
        {{"dump", "DIR", "Write each case's inputs and outputs", ValueKind::destination},
         {"dump-format", "npy|raw|text", "Default: npy"}}},
       judging_flags(),
       picture_flags(),
       device_flags(),
       isolation_flags()},
      execute};
}

}  // namespace nngauge
