#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_run(Flags& flags, Request& request) {
  auto& run = request.settings.emplace<RunSettings>();
  flags.add("", {operand("models", "MODEL|DIR", "Model files; a folder means every model below it",
                         into(run.models), Count::many)});
  flags.add("What is right",
            {{"reference", "MODEL|DIR", "A model, a dump or another folder of tensors",
              into(run.reference), Count::one, FileUse::read},
             {"expect", "[NAME=]FILE", "One output's right values",
              into(run.inputs.expects, source_of(Side::output)), Count::many, FileUse::source}});
  add_input_flags(flags, run.inputs);
  add_case_flags(flags, run.cases, Count::list, Count::list);
  flags.add(
      "Measuring",
      {{"rounds", "N",
        "Fresh loads of each case; an interval needs 6. Default: 10, and fewer for a slow case",
        into(run.rounds, whole(1, 1000))},
       {"time", "SECONDS",
        "For warm inferences, over all cases; 0 skips them. Default: 2, and 1 a case",
        into(run.time_s, number(0, max_time_s))},
       {"resolve", "PERCENT",
        "Measure until each ratio's 95% interval reaches no farther than this from it, or --time "
        "is used up, which is then 30 s a case by default",
        into(run.resolve_percent, number(0.001, 100))},
       {"pause", "MS", "Idle time before each warm inference, as in an app. Default: 0",
        into(run.pause_ms, number(0, 60'000))},
       {"sustain", "SECONDS", "Then run each case alone for so long, and say when it slowed down",
        into(run.sustain_s, number(0.1, 3600))}});
  add_time_samples_flag(flags, run.inputs, "Measuring");
  flags.add("Dump", {{"dump", "DIR", "Write each case's inputs and outputs", into(run.dump_dir),
                      Count::one, FileUse::written},
                     toggle("dump-all", "Keep every sample, and not the first alone", run.dump_all),
                     {"dump-format", "npy|raw|text", "Default: npy",
                      into(run.dump_format, choice<DumpFormat>)}});
  add_map_flag(flags, run.inputs.map);
  add_check_flags(flags, run.check);
  add_picture_flags(flags, run.inputs.image);
  add_stream_flags(flags, run.inputs.stream);
  add_timing_device_flags(flags, request.where);
  add_worker_flags(flags, request.where);
  add_project_flags(flags);
}

}  // namespace

Command run_command() {
  return {
      "run",
      "Benchmark models and check their outputs",
      {"nngauge run net.onnx net.mnn net.tflite --reference net.onnx --threads 1,2",
       "nngauge run int8.mnn --reference net.onnx --input photos/ --task boxes --decode yolov8",
       "nngauge run net.mnn --reference net.onnx --precision fp16 --on arm",
       "nngauge run vad.mnn --reference vad.onnx --input speech.wav --hop 512 --carry stateN=state",
       "nngauge run models/ --on hdc:FMR0223 --cores big --sustain 120",
       "nngauge run encoder.onnx encoder.mnn --dim sequence_length=16,64,256",
       "nngauge run old.mnn new.mnn --resolve 0.5 --html report.html",
       "nngauge run net.onnx --input photo.jpg --time 0 --dump dumps/"},
      declare_run};
}

}  // namespace nngauge
