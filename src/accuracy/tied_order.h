// TopK and sorting may give equal scores in any order, and with them their indices or rows.
#pragma once

#include "accuracy/align.h"

namespace nngauge {

// If some column of the reference holds sorted scores: the outputs, with the entries that belong to
// those scores moved to the reference's places. An entry only moves among scores that are equal, or
// as near as the output's rounding of them. Empty where there is no such column, or nothing moves.
std::optional<std::vector<Tensor>> with_ties_in_reference_order(const std::vector<Aligned>& pairs);

}  // namespace nngauge
