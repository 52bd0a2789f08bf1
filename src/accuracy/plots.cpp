#include "accuracy/plots.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "accuracy/sampling.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

constexpr std::size_t distribution_values = 4096;
constexpr std::size_t density_steps = 127;
constexpr std::size_t scatter_points = 320;

// Hyndman and Fan's seventh definition, which is NumPy's default.
std::vector<double> percentiles_of(const std::vector<double>& sorted) {
  std::vector<double> percentiles;
  for (std::size_t percent = 0; percent <= 100; ++percent) {
    const std::size_t hundredths = percent * (sorted.size() - 1);
    const std::size_t below = hundredths / 100;
    percentiles.push_back(std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)],
                                    static_cast<double>(hundredths % 100) / 100));
  }
  return percentiles;
}

// Scott's rule, as SciPy's gaussian_kde: the sample standard deviation times n^(-1/5).
double scott_bandwidth(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / (count - 1)) * std::pow(count, -0.2);
}

std::optional<Density> density_of(const std::vector<double>& sorted) {
  if (sorted.front() == sorted.back()) return std::nullopt;
  const double bandwidth = scott_bandwidth(sorted);
  if (!std::isnormal(bandwidth)) return std::nullopt;  // The squares left the range of double.

  Density density{bandwidth, sorted.front() - 3 * bandwidth, sorted.back() + 3 * bandwidth};
  constexpr double reach = 7;  // Bandwidths; beyond it a kernel is under 3e-11 of its height.
  const double stride = (density.to - density.from) / density_steps / bandwidth;
  const double damping = std::exp(-stride * stride);
  const double area =
      static_cast<double>(sorted.size()) * bandwidth * std::sqrt(2 * std::numbers::pi);
  density.values.resize(density_steps + 1);
  for (const double value : sorted) {
    const double centre = (value - density.from) / bandwidth;
    const auto first = static_cast<std::size_t>(std::max(0.0, centre - reach) / stride);
    const auto last = std::min(static_cast<std::size_t>((centre + reach) / stride), density_steps);
    // Along an even grid, the quotients of a Gaussian's values fall by a constant factor.
    const double z = (static_cast<double>(first) * stride) - centre;
    double height = std::exp(-z * z / 2) / area;
    double quotient = std::exp(-stride * (z + (stride / 2)));
    for (std::size_t step = first; step <= last; ++step) {
      density.values[step] += height;
      height *= quotient;
      quotient *= damping;
    }
  }
  return density;
}

Distribution distribution_of(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return {percentiles_of(values), density_of(values)};
}

Points points_of(const Aligned& pair, const std::vector<std::size_t>& worst) {
  std::vector<std::size_t> indexes = worst;
  for (const std::size_t index : spread_indexes(value_count(pair.reference), scatter_points)) {
    if (std::find(worst.begin(), worst.end(), index) == worst.end()) indexes.push_back(index);
  }
  const Sample sample = sample_at(pair, indexes);
  return {worst.size(), sample.indexes, sample.reference, sample.output};
}

BlandAltman bland_altman_of(const Scan& scanned) {
  const auto count = static_cast<double>(scanned.count);
  const double mean = scanned.sums.errors / count;
  const double squares = std::max(0.0, scanned.sums.error_squares - mean * scanned.sums.errors);
  const double reach = 1.96 * std::sqrt(squares / (count - 1));
  return {mean * scanned.unit, (mean - reach) * scanned.unit, (mean + reach) * scanned.unit};
}

}  // namespace

std::optional<Plots> make_plots(const Aligned& pair, const Scan& scanned) {
  const Sample sample =
      sample_at(pair, spread_indexes(value_count(pair.reference), distribution_values));
  if (sample.indexes.size() < 2) return std::nullopt;
  const BlandAltman bland_altman = bland_altman_of(scanned);
  if (!std::isfinite(bland_altman.upper - bland_altman.lower)) return std::nullopt;
  return Plots{scanned.count,
               sample.indexes.size(),
               distribution_of(sample.reference),
               distribution_of(sample.output),
               points_of(pair, scanned.worst),
               bland_altman};
}

}  // namespace nngauge
