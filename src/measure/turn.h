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

// The first inference refills the caches that other cases have emptied, and is not counted.
// At least one more follows. A Clock has now_ns() and sleep_ns().
template <class Clock, class Infer>
Turn time_turn(Clock& clock, const Infer& infer, const TurnLimits& limits) {
  Turn turn;
  turn.samples_ms.reserve(limits.max_samples);
  turn.start_ns = clock.now_ns();
  infer();
  do {
    if (limits.pause_ns > 0) clock.sleep_ns(limits.pause_ns);
    const std::int64_t before = clock.now_ns();
    infer();
    turn.end_ns = clock.now_ns();
    turn.samples_ms.push_back(to_ms(turn.end_ns - before));
  } while (turn.end_ns - turn.start_ns < limits.length_ns &&
           turn.samples_ms.size() < limits.max_samples);
  return turn;
}

}  // namespace nngauge
