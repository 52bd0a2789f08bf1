#pragma once

#include "result/result.h"

namespace nngauge {

// Each output's plots take about 20 kB. This leaves them to the worst outputs of a job, those that
// fail first, and says so in a note.
void keep_plots_within_budget(Result& result);

}  // namespace nngauge
