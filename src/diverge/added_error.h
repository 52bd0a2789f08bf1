// In a quantised model every layer adds some error, so the first wrong one says little.
#pragma once

#include "result/divergence.h"

namespace nngauge {

// Fills in each layer's `added`, and `by_added_error`.
void rank_by_added_error(Divergence& divergence);

}  // namespace nngauge
