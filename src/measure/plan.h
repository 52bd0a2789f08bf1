#pragma once

#include "measure/rounds.h"
#include "measure/runner.h"

namespace nngauge {

// Cases that are loaded together and take turns. Plain data.
struct Plan {
  std::vector<Workload> cases;
  Schedule schedule;
  Isolation isolation;
};

// On this machine; one Measurement for each case.
std::vector<Measurement> execute(const Plan& plan, const Control& control);

}  // namespace nngauge
