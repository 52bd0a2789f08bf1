// Runs each case alone and without a break, which shows what heat does to it.
#pragma once

#include "benchmark/benchmark.h"

namespace nngauge {

// For those of `cases` that have no error in `run`. Returns the errors that it meets itself.
std::vector<std::string> sustain(double seconds, const BenchmarkSettings& settings,
                                 const std::vector<Case>& cases, Inputs& inputs,
                                 const Control& control, Run& run);

}  // namespace nngauge
