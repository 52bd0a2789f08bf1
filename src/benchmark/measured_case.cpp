#include "benchmark/measured_case.h"

#include <algorithm>

#include "base/codes.h"
#include "measure/executor.h"
#include "measure/round_count.h"

namespace nngauge {

// The runtime, three copies of the file, and 30 times the inputs for the layers.
double needed_mb(const Model& model, const Feed& feed) {
  double bytes = 3 * static_cast<double>(model.size_bytes);
  for (const Tensor& input : feed.tensors) bytes += 30 * static_cast<double>(input.data.size());
  return 100 + bytes / (1 << 20);
}

std::size_t room_for(int threads, double mb, const Conditions& conditions) {
  if (conditions.in_process || conditions.site.remote != nullptr) return 1;
  const double free_mb = executor_of(conditions.site).machine().free_memory_mb.value_or(0);
  const auto by_cores = static_cast<std::size_t>(core_count(conditions) / threads);
  return std::max<std::size_t>(1, std::min(by_cores, static_cast<std::size_t>(0.8 * free_mb / mb)));
}

FedCase for_timing(const Case& one, const Feed& feed) {
  FedCase fed{one.settings, feed.tensors};
  fed.settings.options.erase(layer_dump_option);
  return fed;
}

void announce_samples(const std::vector<MeasuredCase>& group, std::size_t samples,
                      const Control& control) {
  if (samples < 2) return;
  double ms = 0;
  for (const MeasuredCase& one : group) {
    if (one.result->error || one.measurement.rounds.empty()) continue;
    const Round& round = one.measurement.rounds.back();
    const StageTimes& cold = round.closing.stages;
    const double each_ms =
        round.turns.empty() ? cold.run_model_ms : round.turns.back().samples_ms.back();
    ms += cold.load_model_ms + each_ms * static_cast<double>(samples - 1);
  }
  if (ms / 1000 < 4 * long_wait_s) return;
  control.announce(fmt::format("the other {} of {} samples will take these cases about {}",
                               samples - 1, samples, duration_text(ms / 1000)));
}

bool attempt(CaseResult& result, const std::function<void()>& step) {
  if (result.error) return false;
  try {
    step();
    return true;
  } catch (const UserError& error) {
    give_up(result, failure_of(error));
  } catch (const Cancelled&) {
    give_up(result, {Code::case_interrupted});
  }
  return false;
}

}  // namespace nngauge
