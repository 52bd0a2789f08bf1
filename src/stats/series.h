// Statistics of latency samples that were taken in rounds of turns.
//
// The samples of one process share its memory layout and its moment in time, so they are not
// independent. Each round is therefore reduced to one value, and intervals are taken across those.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "base/interval.h"

namespace nngauge {

// [round][turn][sample]. No level is empty.
using Series = std::vector<std::vector<std::vector<double>>>;

struct Estimate {
  double value = 0;
  std::optional<Interval> ci95;
};

// Whether the number of rounds was fixed, or followed from looking at the intervals.
enum class Looks : std::uint8_t { one, many };

std::vector<double> all_samples(const Series& series);

// The median of the rounds' medians.
Estimate typical_value(const Series& series, Looks looks = Looks::one);

struct LogRatios {
  std::vector<double> rounds;  // The median of each round's pairs. The intervals come from these.
  double all = 0;              // The median of all pairs, which noise moves less than theirs.
};

// The log of `own` over `base` in the rounds that both have, each turn paired with the five
// nearest of the other. What slows the machine for longer than a few turns slows both, and cancels.
LogRatios log_ratios(const Series& own, const Series& base);

// The ratio is kept within its interval.
Estimate ratio_from(const LogRatios& logs, Looks looks = Looks::one);

// True if one stretch of the series lies half as high again as another. A stretch is a tenth of
// the turns and at least three, so that single spikes do not count.
bool has_step(const Series& series);

}  // namespace nngauge
