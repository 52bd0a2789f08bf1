// From measurements to the figures of a Result.
#pragma once

#include "measure/rounds.h"
#include "result/run.h"

namespace nngauge {

// Both need a round. The first fills in the rounds and the effects; the second the stages, the
// latency, the memory and the samples.
void add_effects(CaseResult& item, const Measurement& measurement);
void add_timing(CaseResult& item, const Measurement& measurement, std::int64_t job_start_ns,
                Looks looks = Looks::one);

// A case's warm samples, and its ratio in each round to the base, which every group holds.
struct TimedCase {
  std::size_t index = 0;  // Into the cases.
  std::size_t group = 0;
  Series series;
  LogRatios log_ratios;
  Looks looks = Looks::one;
};

Relative relative_of(const LogRatios& log_ratios, Looks looks = Looks::one);

// Its raw samples.
Series series_of(const CaseResult& item);
// Of two timed cases that took turns.
Relative relative_between(const CaseResult& own, const CaseResult& base);

// Empty if `timed` is.
std::optional<Ranking> rank(std::vector<TimedCase> timed);

}  // namespace nngauge
