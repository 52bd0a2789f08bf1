// A detector lists its boxes in an order that ties and rounding decide, and that means nothing.
#pragma once

#include "accuracy/align.h"

namespace nngauge {

// If the pairs together are one list of detections, as in N x 6 or as N x 4 beside N scores: their
// outputs, with each row moved to the place of the reference's nearest. Empty for any other
// tensors, and where no row would move.
std::optional<std::vector<Tensor>> in_reference_order(const std::vector<Aligned>& pairs);

}  // namespace nngauge
