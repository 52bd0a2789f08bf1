#pragma once

#include "accuracy/align.h"
#include "accuracy/limits.h"
#include "accuracy/scan.h"

namespace nngauge {

// Undoes each usual mistake in turn, on a sample that holds the worst elements, and names in a
// sentence the first that takes most of the error away and brings the rest within the limits.
std::optional<std::string> find_suspect(const Aligned& pair, const Scan& scanned,
                                        const Limits& limits);

}  // namespace nngauge
