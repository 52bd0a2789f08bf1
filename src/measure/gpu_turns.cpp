#include "measure/gpu_turns.h"

#include "stats/quantiles.h"

namespace nngauge {
namespace {

constexpr std::int64_t clock_up_ns = 500'000'000;
constexpr TurnLimits unbroken{.length_ns = clock_up_ns, .max_samples = 100'000};
constexpr TurnLimits trial{.length_ns = 10'000'000};
constexpr double near_enough = 1.03;

}  // namespace

bool GpuTurns::suit(const TurnLimits& limits) {
  // With --pause, a GPU that clocks down is what an app would meet.
  return limits.settle_ns > 0 && limits.pause_ns == 0 && limits.long_ns == 0;
}

GpuTurns::GpuTurns(LoadedCase& loaded) {
  const std::vector<double> samples = loaded.take_turn(unbroken).samples_ms;
  if (samples.size() > 1)
    unbroken_ms_ = median(std::vector(samples.begin() + std::ssize(samples) / 2, samples.end()));
}

Turn GpuTurns::take(LoadedCase& loaded, const TurnLimits& limits) {
  if (!unbroken_ms_) return loaded.take_turn(limits);
  // The trial that ends the wait is not counted, since it may have been a lucky one.
  Turn tried = loaded.take_turn(trial);
  const std::int64_t start_ns = tried.start_ns;
  while (median(tried.samples_ms) > near_enough * *unbroken_ms_ &&
         tried.end_ns - start_ns < clock_up_ns) {
    tried = loaded.take_turn(trial);
  }
  Turn turn = loaded.take_turn(limits);
  turns_ms_.push_back(median(turn.samples_ms));
  return turn;
}

std::optional<double> GpuTurns::lag() const {
  if (turns_ms_.empty() || !unbroken_ms_) return std::nullopt;
  return median(turns_ms_) / *unbroken_ms_;
}

}  // namespace nngauge
