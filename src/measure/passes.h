// The stopwatch of warm inferences that go through several samples.
#pragma once

#include "measure/turn.h"

namespace nngauge {

// A turn of whole passes, each with one time for each sample, in their order. `prepare` gives the
// call that infers one sample. Like any turn, it starts and ends with the first sample set.
template <class Clock, class Prepare>
Turn time_passes(Clock& clock, std::size_t samples, const Prepare& prepare,
                 const TurnLimits& limits) {
  Turn turn{.start_ns = clock.now_ns()};
  const auto infer_first = [&] { prepare(0)(); };
  infer_first();
  const std::int64_t due_ns = turn.start_ns + limits.length_ns +
                              settle(clock, infer_first, turn.start_ns, limits.settle_ns);
  do {
    const std::size_t pass = turn.samples_ms.size();
    turn.samples_ms.resize(pass + samples);
    for (std::size_t step = 1; step <= samples; ++step) {
      auto infer = prepare(step % samples);
      if (limits.pause_ns > 0) clock.sleep_ns(limits.pause_ns);
      const std::int64_t before = clock.now_ns();
      infer();
      turn.end_ns = clock.now_ns();
      turn.samples_ms[pass + step % samples] = to_ms(turn.end_ns - before);
    }
  } while (turn.end_ns < due_ns && turn.samples_ms.size() < limits.max_samples);
  return turn;
}

}  // namespace nngauge
