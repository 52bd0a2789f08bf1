// Tells a layer's own error from the error that it inherits, and names the first to have its own.
#pragma once

#include "accuracy/judge.h"
#include "diverge/counterparts.h"

namespace nngauge {

// Fills in `layers`, `first`, `first_non_finite` and `beyond_fp16`. Where the reference's
// `sources` are not known, each layer is taken to inherit from all before it.
Divergence blame(const Trace& reference, const Trace& own, const Counterparts& counterparts,
                 const Judging& judging, bool sources_known, const Control& control = {});

}  // namespace nngauge
