#pragma once

#include "diverge/trace.h"

namespace nngauge {

// Whether `own` is what the reference's layer became, though it has another size, as when a pool
// rounds up where it should round down. No value can tell that, so the name or the operator does.
bool is_layer_with_other_size(const TracedTensor& own, const TracedTensor& layer);

}  // namespace nngauge
