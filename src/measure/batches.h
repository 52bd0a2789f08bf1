// Measuring that goes on in batches of rounds, until its figures are sure enough.
#pragma once

#include "measure/rounds.h"

namespace nngauge {

// A group repeats its schedule while `wants_more` says so, up to `most` times in all.
struct Batches {
  int most = 1;
  int usual = 1;  // For the progress.
  std::function<bool(const std::vector<Measurement>&)> wants_more;
};

// It needs a round.
bool ran_on_software(const Measurement& one);

// Adds a later batch: a measurement for each of the cases that have not failed.
void append_batch(std::vector<Measurement>& all, std::vector<Measurement> more);

// Whether the interval reaches no farther than so many percent of the ratio from it.
bool is_resolved(double ratio, const std::optional<Interval>& ci95, double percent);

struct Resolving {
  Schedule batch;
  Batches batches;
};

// --resolve, for one group of cases. The schedule's time is the most that the group may have. The
// base of the ratios is the case at `base` where it is stated, and else the first timed one.
Resolving plan_resolving(double percent, const Schedule& whole, std::size_t case_count,
                         std::optional<std::size_t> base = std::nullopt);

}  // namespace nngauge
