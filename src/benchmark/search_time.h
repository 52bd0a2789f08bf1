#pragma once

#include "benchmark/search.h"

namespace nngauge {

// About how many seconds `search` takes for `files` models like the reference, which it runs once.
// Empty if that does not run.
std::optional<double> search_time_s(std::size_t files, const SearchSettings& settings,
                                    const BenchmarkSettings& benchmarking, Inputs& inputs,
                                    const Control& control);

}  // namespace nngauge
