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

// Robbins's mixture test. With k of n values below a candidate for the median, it sets their
// likelihood under a Beta(3, 3) chance of lying below against that under one half. For the true
// median that ratio is a martingale, so it ever reaches 1 / p with a chance of p at most (Ville's
// inequality). Gives the least k that is not refused.
std::size_t running_outer_rank(std::size_t count) {
  constexpr double prior = 3;  // The greatest that still gives an interval for ten values.
  const auto log_beta = [](double a, double b) {
    return std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
  };
  const auto n = static_cast<double>(count);
  const auto is_refused = [&](double k) {
    return log_beta(prior + k, prior + n - k) - log_beta(prior, prior) + n * std::log(2.0) >=
           -std::log(usual_miss_chance);
  };
  std::size_t k = 0;
  while (is_refused(static_cast<double>(k))) ++k;
  return k;
}

std::optional<Interval> between_ranks(std::vector<double> values, std::size_t k) {
  if (k == 0) return std::nullopt;
  std::sort(values.begin(), values.end());
  return Interval{values[k - 1], values[values.size() - k]};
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
  return between_ranks(std::move(values), k);
}

std::optional<Interval> running_median_interval(std::vector<double> values) {
  const std::size_t k = running_outer_rank(values.size());
  return between_ranks(std::move(values), k);
}

}  // namespace nngauge
