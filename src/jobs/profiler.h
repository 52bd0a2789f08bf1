// A model is loaded twice: with its profiler off, and on. The two take turns, so that the
// difference between them is the profiler's cost and not the machine's drift.
#pragma once

#include "measure/rounds.h"
#include "measure/runner.h"

namespace nngauge {

// Every execution of every operator is kept until the end, so few runs are enough. With no
// time to settle, exactly one run of a turn is uncounted, and the operators' times can leave it
// out.
inline constexpr Pace profiling_pace{
    .turn_ns = 40'000'000, .turn_samples = 25, .enough_samples = 400, .settle_ns = 0};

// Both rounds have turns. A UserError if the runtime reported no times.
Profile profile_from(const LoadSettings& settings, const Round& plain, const Round& observed);

}  // namespace nngauge
