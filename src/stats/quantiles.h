// Order statistics. They assume nothing about the shape of a distribution. No list may be empty.
#pragma once

#include <optional>
#include <vector>

#include "base/interval.h"

namespace nngauge {

inline constexpr double usual_miss_chance = 0.05;

// Linear between neighbours, as NumPy's default.
double quantile(std::vector<double> values, double fraction);

inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

// Empty unless at least one value lies beyond the true quantile with 95% confidence: that takes
// 29 values for the 90th percentile, and 299 for the 99th.
std::optional<double> supported_quantile(std::vector<double> values, double fraction);

// The narrowest pair of order statistics that holds the true median but for `miss_chance`
// (the sign test, inverted), for independent values. At 5% it is empty for fewer than six.
std::optional<Interval> median_interval(std::vector<double> values,
                                        double miss_chance = usual_miss_chance);

// The same for values that keep coming: with 95% confidence, the intervals of all the counts so far
// hold the true median. So one may look after each value, and stop at will. Empty below ten.
std::optional<Interval> running_median_interval(std::vector<double> values);

}  // namespace nngauge
