#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace nngauge {

// The median of the first five latencies of a curve, or of its last tenth.
double opening_level(const std::vector<double>& curve);
double closing_level(const std::vector<double>& curve);

// The first of five points in a row that lie a tenth above the opening level, if three quarters of
// the points from there on do. A spike, or a burst that passes, is no slowdown, and nor is one
// within the last tenth.
std::optional<std::size_t> lasting_slowdown(const std::vector<double>& curve);

}  // namespace nngauge
