// A channel may be ruined and yet too small, beside the others, to move the overall error.
#pragma once

#include "accuracy/scan.h"
#include "result/accuracy.h"

namespace nngauge {

// A part below this has no scale of its own. It is a share of the reference's largest magnitude, or
// of 1 if that is smaller: boxes of 640 pixels must not make the confidences count as near zero.
inline constexpr double near_zero_share = 0.05;

// Empty where there is one channel only, or too few values in each to judge it by.
std::optional<Axis> channel_axis(const Shape& shape, Layout layout);

// Leaves out the channels that are near zero and off by no more than noise, as their relative
// error says nothing. `row` tells how fine that noise is.
std::optional<ChannelError> worst_channel(const Scan& scanned, const Axis& axis, LimitRow row);

}  // namespace nngauge
