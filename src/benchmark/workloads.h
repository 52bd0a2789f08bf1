#pragma once

#include "benchmark/timing.h"
#include "inputs/inputs.h"
#include "models/case.h"

namespace nngauge {

// Gives the run its ranking; or, where --dim lists sizes, a workload with a ranking for each set of
// them. `timed` are those of the cases that may be ranked.
void add_rankings(Run& run, std::vector<TimedCase> timed, const std::vector<Case>& cases,
                  const Inputs& inputs);

}  // namespace nngauge
