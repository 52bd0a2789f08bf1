#include "stats/slowdown.h"

#include <algorithm>

#include "stats/quantiles.h"

namespace nngauge {
namespace {

constexpr std::ptrdiff_t stretch = 5;

std::ptrdiff_t closing_count(const std::vector<double>& curve) {
  return std::max(stretch, std::ssize(curve) / 10);
}

}  // namespace

double opening_level(const std::vector<double>& curve) {
  return median({curve.begin(), curve.begin() + std::min(stretch, std::ssize(curve))});
}

double closing_level(const std::vector<double>& curve) {
  const auto count = std::min(closing_count(curve), std::ssize(curve));
  return median({curve.end() - count, curve.end()});
}

std::optional<std::size_t> lasting_slowdown(const std::vector<double>& curve) {
  const auto is_slow = [limit = 1.1 * opening_level(curve)](double ms) { return ms > limit; };
  for (auto from = curve.begin(); curve.end() - from >= closing_count(curve); ++from) {
    if (std::all_of(from, from + stretch, is_slow) &&
        4 * std::count_if(from, curve.end(), is_slow) >= 3 * (curve.end() - from)) {
      return from - curve.begin();
    }
  }
  return std::nullopt;
}

}  // namespace nngauge
