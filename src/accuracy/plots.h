#pragma once

#include "accuracy/align.h"
#include "accuracy/scan.h"
#include "result/plots.h"

namespace nngauge {

// Reads a few thousand values, however many there are. Empty where there is nothing to draw.
std::optional<Plots> make_plots(const Aligned& pair, const Scan& scanned);

}  // namespace nngauge
