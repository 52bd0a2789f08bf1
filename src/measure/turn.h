// The stopwatch of warm inferences.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "os/sensors.h"

namespace nngauge {

struct TurnLimits {
  std::int64_t length_ns = 0;
  std::int64_t pause_ns = 0;  // Idle time before each counted inference.
  std::size_t max_samples = 1000;
  std::int64_t settle_ns = 0;  // The uncounted inferences fit into it, but for the first.
  std::int64_t long_ns = 0;    // If not 0, a first inference that takes so long is the whole turn.
};
NNGAUGE_JSON_DECLARE(TurnLimits);

struct Turn {
  std::int64_t start_ns = 0;
  std::int64_t end_ns = 0;
  std::vector<double> samples_ms;
  os::Reading reading;  // After some turns.
};
NNGAUGE_JSON_DECLARE(Turn);

// Never 0, which a coarse clock can give, because ratios divide by it.
inline double to_ms(std::int64_t ns) {
  return static_cast<double>(std::max<std::int64_t>(ns, 1)) / 1e6;
}

// Refills the caches that other cases have emptied, after a first inference from `start` on, and
// returns the time spent. A last-level cache takes about ten passes to give up what it held before.
template <class Clock, class Infer>
std::int64_t settle(Clock& clock, const Infer& infer, std::int64_t start, std::int64_t most_ns) {
  constexpr int enough_passes = 15;
  const std::int64_t first_ns = clock.now_ns() - start;
  std::int64_t more_ns = 0;
  for (int pass = 1; pass < enough_passes && first_ns + more_ns + first_ns < most_ns; ++pass) {
    infer();
    more_ns = clock.now_ns() - start - first_ns;
  }
  return more_ns;
}

// After it has settled, at least one inference is counted. A Clock has now_ns() and sleep_ns().
template <class Clock, class Infer>
Turn time_turn(Clock& clock, const Infer& infer, const TurnLimits& limits) {
  Turn turn;
  turn.samples_ms.reserve(limits.max_samples);
  turn.start_ns = clock.now_ns();
  infer();
  turn.end_ns = clock.now_ns();
  // Beside so long an inference, cold caches cost nothing.
  if (limits.long_ns > 0 && limits.pause_ns == 0 && turn.end_ns - turn.start_ns >= limits.long_ns) {
    turn.samples_ms.push_back(to_ms(turn.end_ns - turn.start_ns));
    return turn;
  }
  const std::int64_t due_ns =
      turn.start_ns + limits.length_ns + settle(clock, infer, turn.start_ns, limits.settle_ns);
  do {
    if (limits.pause_ns > 0) clock.sleep_ns(limits.pause_ns);
    const std::int64_t before = clock.now_ns();
    infer();
    turn.end_ns = clock.now_ns();
    turn.samples_ms.push_back(to_ms(turn.end_ns - before));
  } while (turn.end_ns < due_ns && turn.samples_ms.size() < limits.max_samples);
  return turn;
}

}  // namespace nngauge
