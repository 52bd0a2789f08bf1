#include "accuracy/summary.h"

#include <algorithm>
#include <cmath>

#include "tensor/convert.h"

namespace nngauge {
namespace {

constexpr std::size_t listed_values = 200;
constexpr std::size_t histogram_bins = 48;

template <class Visit>
void for_each_value(const Tensor& tensor, const Visit& visit) {
  std::vector<double> block;
  const std::size_t count = value_count(tensor);
  for (std::size_t first = 0; first < count; first += block.size()) {
    block.resize(std::min<std::size_t>(4096, count - first));
    read_values(tensor, first, block);
    for (const double value : block) visit(value);
  }
}

}  // namespace

TensorSummary summary_of(const Tensor& tensor, const std::string& file, std::size_t offset) {
  TensorSummary summary{tensor.info, file, value_count(tensor)};
  summary.offset = std::min(offset, summary.count);
  for (std::size_t i = summary.offset; i < std::min(summary.count, offset + listed_values); ++i) {
    const double value = value_at(tensor, i);
    summary.values.push_back(std::isfinite(value) ? std::optional(value) : std::nullopt);
  }
  double sum = 0;
  for_each_value(tensor, [&](double value) {
    if (!std::isfinite(value)) {
      ++(std::isnan(value) ? summary.nan_count : summary.inf_count);
      return;
    }
    summary.min = std::min(summary.min.value_or(value), value);
    summary.max = std::max(summary.max.value_or(value), value);
    sum += value;
  });
  if (!summary.min) return summary;

  const auto finite = static_cast<double>(summary.count - summary.nan_count - summary.inf_count);
  const double mean = sum / finite;
  // Halved, so that the widest range of doubles does not overflow.
  const double half_range = *summary.max / 2 - *summary.min / 2;
  double squares = 0;
  summary.histogram.resize(half_range > 0 ? histogram_bins : 1);
  for_each_value(tensor, [&](double value) {
    if (!std::isfinite(value)) return;
    squares += (value - mean) * (value - mean);
    const double share = half_range > 0 ? (value / 2 - *summary.min / 2) / half_range : 0;
    ++summary.histogram[std::min(static_cast<std::size_t>(share * histogram_bins),
                                 histogram_bins - 1)];
  });
  summary.mean = mean;
  summary.deviation = std::sqrt(squares / finite);
  return summary;
}

}  // namespace nngauge
