#include "jobs/tune.h"

#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control& control) {
  constexpr double any_size = 1e9;
  return tune({.model = *request.text("model"),
               .targets = request.choices<Target>("to"),
               .variants = request.choices<Precision>("variants"),
               .threads = request.has("threads") ? thread_counts(request) : std::vector<int>{},
               .out = request.text("out"),
               .overwrite = request.has("overwrite"),
               .time_s = request.number("time", 0.01, max_time_s).value_or(TuneRequest().time_s),
               .budget = {request.number("max-memory", 0, any_size),
                          request.number("max-size", 0, any_size)},
               .data = data_request(request),
               .limits = limit_overrides(request),
               .isolation = isolation_of(request)},
              control);
}

}  // namespace

Command tune_command() {
  return {
      "tune",
      "Find the fastest runtime and settings that are still right",
      {"nngauge tune net.onnx --input samples/ --out best/",
       "nngauge tune net.onnx --threads 1 --max-rel-l2 0.01 --max-size 2"},
      {{"",
        {{"model", "MODEL.onnx", "It is never changed", ValueKind::path, Count::one,
          Place::positional}}},
       {"Search",
        {{"time", "SECONDS", "For warm inferences, besides converting and loading. Default: 30"},
         {"to", "onnx,mnn,ncnn,tflite,ms,om", "Default: all", ValueKind::text, Count::list},
         {"variants", "fp32,fp16,int8", "Default: all; int8 only with --input", ValueKind::text,
          Count::list},
         {"threads", "1,2", "Default: 1, 2, 4 and 8, as far as there are cores", ValueKind::text,
          Count::list},
         {"max-memory", "MB", "Limit for a worker's peak memory"},
         {"max-size", "MB", "Limit for the model's files"},
         {"out", "DIR", "Where the winner's file goes. Default: it stays in the cache",
          ValueKind::destination},
         overwrite_flag()}},
       input_flags(),
       limit_flags(),
       picture_flags(),
       device_flags(),
       isolation_flags()},
      execute};
}

}  // namespace nngauge
