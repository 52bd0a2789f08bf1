#include "jobs/gate.h"

#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control& control) {
  const GateRequest gate{
      .old_path = *request.text("old"),
      .new_path = *request.text("new"),
      .threshold_percent =
          request.number("threshold", 0, 1e6).value_or(GateRequest().threshold_percent),
      .strict = request.has("strict"),
      .time_s = request.number("time", 0.01, max_time_s).value_or(GateRequest().time_s),
      .device = device_kind(request),
      .threads = thread_counts(request),
      .precisions = precisions(request),
      .options = request.texts("option"),
      .data = data_request(request),
      .limits = limit_overrides(request),
      .isolation = isolation_of(request)};
  if (is_saved_result(gate.old_path) != is_saved_result(gate.new_path)) {
    fail("{} and {}: one is a saved Result and one is not. Give two of a kind.", gate.old_path,
         gate.new_path);
  }
  return is_saved_result(gate.old_path) ? gate_results(gate) : gate_models(gate, control);
}

}  // namespace

Command gate_command() {
  return {
      "gate",
      "Fail if a new model is slower than the old one, or gives other results",
      {"nngauge gate old/net.mnn new/net.mnn --md comment.md --junit gate.xml",
       "nngauge gate released/ candidate/ --threshold 3 --strict"},
      {{"",
        {{"old", "OLD", "A model, a folder of models, or the saved Result of a run",
          ValueKind::path, Count::one, Place::positional},
         {"new", "NEW", "The same kind", ValueKind::path, Count::one, Place::positional}}},
       {"Verdict",
        {{"threshold", "PERCENT", "How much slower NEW may be. Default: 5"},
         {"time", "SECONDS",
          "The most warm time for one pair; it stops sooner once it is sure. Default: 20"},
         {"strict", "", "Exit with 1 where the verdict is inconclusive, too", ValueKind::toggle}}},
       input_flags(),
       with_device_flag(setting_flags(Count::list)),
       judging_flags(),
       picture_flags(),
       device_flags(),
       isolation_flags()},
      execute};
}

}  // namespace nngauge
