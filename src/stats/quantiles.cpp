#include "stats/quantiles.h"

#include <algorithm>
#include <cmath>

namespace nngauge {
namespace {

// The largest k for which P(Binomial(n, 1/2) < k) is at most half the chance of a miss.
std::size_t outer_rank(std::size_t n, double miss_chance) {
  double log_term = -static_cast<double>(n) * std::log(2.0);
  double tail = std::exp(log_term);
  std::size_t k = 0;
  while (tail <= miss_chance / 2) {
    log_term += std::log(static_cast<double>(n - k) / static_cast<double>(k + 1));
    tail += std::exp(log_term);
    ++k;
  }
  return k;
}

}  // namespace

double quantile(std::vector<double> values, double fraction) {
  const double position = fraction * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::nth_element(values.begin(), below, values.end());
  if (below + 1 == values.end()) return *below;
  const double above = *std::min_element(below + 1, values.end());
  return *below + (position - std::floor(position)) * (above - *below);
}

std::optional<double> supported_quantile(std::vector<double> values, double fraction) {
  if (std::pow(fraction, static_cast<double>(values.size())) > usual_miss_chance)
    return std::nullopt;
  return quantile(std::move(values), fraction);
}

std::optional<Interval> median_interval(std::vector<double> values, double miss_chance) {
  const std::size_t k = outer_rank(values.size(), miss_chance);
  if (k == 0) return std::nullopt;
  std::sort(values.begin(), values.end());
  return Interval{values[k - 1], values[values.size() - k]};
}

}  // namespace nngauge
