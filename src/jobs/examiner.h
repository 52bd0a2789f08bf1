#pragma once

#include "jobs/checker.h"
#include "jobs/member.h"

namespace nngauge {

// Dumps and judges the outputs of a group that has been measured, and checks its other samples.
void examine(const std::vector<Member>& members, const Campaign& campaign, Feeds& feeds,
             Checker& checker, const Control& control);

}  // namespace nngauge
