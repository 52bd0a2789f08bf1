// From measurements to the figures of a Result.
#pragma once

#include "measure/rounds.h"
#include "result/result.h"

namespace nngauge {

// Fills in the stages, the latency, the memory, the effects and the samples. There is a round.
void add_timing(Case& item, const Measurement& measurement, std::int64_t job_start_ns);

// A timed case, seen from the first timed case, which every group holds.
struct Standing {
  std::size_t index = 0;  // Into the cases.
  std::size_t group = 0;
  Series series;
  std::vector<double> log_ratios;
};

Relative relative_of(const std::vector<double>& log_ratios);

// Its raw samples.
Series series_of(const Case& item);
// Of two timed cases that took turns.
Relative relative_between(const Case& own, const Case& base);

// Empty if `standings` is.
std::optional<Ranking> rank(std::vector<Standing> standings);

}  // namespace nngauge
