#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_tune(Flags& flags, Request& request) {
  auto& tune = request.settings.emplace<TuneSettings>();
  const auto megabytes = number(0, 1e9);
  flags.add("", {operand("model", "MODEL.onnx", "It is never changed", into(tune.model))});
  flags.add("Search",
            {{"time", "SECONDS", "For warm inferences, besides converting and loading. Default: 30",
              into(tune.search.time_s, number(0.01, max_time_s))},
             {"to", "onnx,mnn,ncnn,tflite,ms,om", "Default: all",
              into(tune.targets, choice<Target>), Count::list},
             {"variants", "fp32,fp16,int8,...",
              "As for convert. Default: all; int8 and int8-mixed only with --input, and fp16-mixed "
              "only on ARM",
              into(tune.variants, choice<Variant>), Count::list},
             search_time_flag(tune.search_time_s),
             {"threads", "1,2", "Default: 1, 2, 4 and 8, as far as there are cores",
              into(tune.search.threads, whole(1, 256)), Count::list},
             {"device", "cpu,npu,gpu", "Default: every one that a backend has here, but gpu",
              into(tune.search.devices, choice<Device>), Count::list},
             option_flag(tune.search.options),
             {"max-memory", "MB", "Limit for a worker's peak memory",
              into(tune.search.budget.memory_mb, megabytes)},
             {"max-size", "MB", "Limit for the model's files",
              into(tune.search.budget.size_mb, megabytes)},
             {"out", "DIR", "Where the winner's file goes. Default: it stays in the cache",
              into(tune.out), Count::one, FileUse::written},
             overwrite_flag(tune.overwrite)});
  add_time_samples_flag(flags, tune.inputs, "Search");
  add_input_flags(flags, tune.inputs);
  add_map_flag(flags, tune.inputs.map);
  add_check_flags(flags, tune.check);
  add_picture_flags(flags, tune.inputs.image);
  add_stream_flags(flags, tune.inputs.stream);
  add_timing_device_flags(flags, request.where);
  add_worker_flags(flags, request.where);
  add_project_flags(flags);
}

}  // namespace

Command tune_command() {
  return {"tune",
          "Find the fastest runtime and settings that are still right",
          {"nngauge tune net.onnx --input samples/ --out best/",
           "nngauge tune net.onnx --threads 1 --max-rel-l2 0.01 --max-size 2"},
          declare_tune};
}

}  // namespace nngauge
