#pragma once

#include <array>

namespace nngauge {

// The lower and the upper end.
using Interval = std::array<double, 2>;

}  // namespace nngauge
