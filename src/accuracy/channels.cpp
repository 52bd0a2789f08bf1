#include "accuracy/channels.h"

#include <algorithm>
#include <cmath>

#include "tensor/layout.h"

namespace nngauge {
namespace {

constexpr std::size_t min_values_per_channel = 16;
constexpr std::size_t max_channels = 65536;

// For each row of limits. They are shares of the same magnitude as near_zero_share is.
constexpr std::array resolution_shares{1e-5, 5e-4, 4e-3};

struct ChannelRms {
  double reference = 0;
  double error = 0;
};

// The error that the channels well above zero have, if it is itself near zero.
double shared_noise(const std::vector<ChannelRms>& channels, double near_zero) {
  std::vector<double> errors;
  for (const ChannelRms& channel : channels) {
    if (channel.reference >= near_zero) errors.push_back(channel.error);
  }
  if (errors.empty()) return 0;
  const auto median = errors.begin() + (std::ssize(errors) - 1) / 2;
  std::nth_element(errors.begin(), median, errors.end());
  return *median < near_zero ? *median : 0;
}

}  // namespace

std::optional<Axis> channel_axis(const Shape& shape, Layout layout) {
  const std::size_t count = element_count(shape);
  if (shape.size() < 2 || count == 0) return std::nullopt;
  const Axis axis = axis_of(shape, channel_axis_number(shape, layout));
  if (axis.size < 2 || axis.size > max_channels) return std::nullopt;
  if (count / axis.size < min_values_per_channel) return std::nullopt;
  return axis;
}

std::optional<ChannelError> worst_channel(const Scan& scanned, const Axis& axis, LimitRow row) {
  const double values = static_cast<double>(scanned.count) / static_cast<double>(axis.size);
  std::vector<ChannelRms> channels;
  channels.reserve(scanned.channels.size());
  for (const ChannelSums& sums : scanned.channels) {
    channels.push_back(
        {std::sqrt(sums.reference_squares / values), std::sqrt(sums.error_squares / values)});
  }
  const double scale = std::min(scanned.sums.max_abs_reference, 1 / scanned.unit);
  const double near_zero = near_zero_share * scale;
  const double resolution = resolution_shares.at(static_cast<std::size_t>(row)) * scale;
  const double noise = std::max(resolution, 2 * shared_noise(channels, near_zero));

  std::optional<ChannelError> worst;
  for (std::size_t i = 0; i < channels.size(); ++i) {
    if (channels[i].reference < near_zero && channels[i].error <= noise) continue;
    const double rel_l2 = channels[i].error / std::max(channels[i].reference, resolution);
    if (std::isfinite(rel_l2) && (!worst || rel_l2 > worst->rel_l2)) {
      worst = ChannelError{axis.number, i, rel_l2};
    }
  }
  return worst;
}

}  // namespace nngauge
