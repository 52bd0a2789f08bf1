#pragma once

#include "measure/rounds.h"
#include "measure/runner.h"

namespace nngauge {

// Cases that are loaded together and take turns. Plain data.
struct Plan {
  std::vector<FedCase> cases;
  Schedule schedule;
  Conditions conditions;
};

// At the plan's site; one Measurement for each case. Its times are on this machine's clock.
std::vector<Measurement> execute(const Plan& plan, const Control& control);

// One round with no turns, for what it gives and not for its times. A failure is thrown.
Measurement run_once(FedCase fed, Conditions conditions, Control control);

}  // namespace nngauge
