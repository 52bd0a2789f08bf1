// Runs each case alone and without a break, which shows what heat does to it.
#pragma once

#include "jobs/campaign.h"

namespace nngauge {

// For the cases of the run that have no error; they are those of `entries`.
void sustain(double seconds, const Campaign& campaign, const std::vector<Entry>& entries,
             Feeds& feeds, const Control& control, Result& result);

}  // namespace nngauge
