#include "accuracy/channels.h"

#include <algorithm>
#include <cmath>

namespace nngauge {
namespace {

constexpr std::size_t min_values_per_channel = 16;
constexpr std::size_t max_channels = 65536;

// Both are shares of the reference's largest magnitude, or of 1 if that is smaller: boxes of 640
// pixels must not make the confidences beside them count as near zero.
constexpr double near_zero_share = 0.05;
constexpr std::array resolution_shares{1e-5, 5e-4, 4e-3};  // By precision.

double aspect(std::int64_t a, std::int64_t b) {
  return static_cast<double>(std::max(a, b)) / static_cast<double>(std::min(a, b));
}

// Height and width are the two neighbouring axes that are most alike.
std::size_t channel_axis_number(const Shape& shape, Layout layout) {
  const std::size_t last = shape.size() - 1;
  // Of a table, such as candidates by their attributes, it is the shorter side.
  const std::size_t shorter = shape[last - 1] < shape[last] ? last - 1 : last;
  if (shape.size() == 2 || (shape.size() == 3 && shape[0] == 1)) return shorter;

  const std::size_t first = shape.size() == 3 ? 0 : 1;
  const double if_first = aspect(shape[last - 1], shape[last]);
  const double if_last = aspect(shape[last - 2], shape[last - 1]);
  if (shape.size() == 3 && std::min(if_first, if_last) > 2) return shorter;  // A batch of tables.
  const bool one_is_square = (if_first == 1) != (if_last == 1);
  if (!one_is_square && layout != Layout::unknown) return layout == Layout::nchw ? first : last;
  return if_first <= if_last ? first : last;
}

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

std::optional<ChannelError> worst_channel(const Scan& scanned, const Axis& axis,
                                          Precision precision) {
  const double values = static_cast<double>(scanned.count) / static_cast<double>(axis.size);
  std::vector<ChannelRms> channels;
  channels.reserve(scanned.channels.size());
  for (const ChannelSums& sums : scanned.channels) {
    channels.push_back(
        {std::sqrt(sums.reference_squares / values), std::sqrt(sums.error_squares / values)});
  }
  const double scale = std::min(scanned.sums.max_abs_reference, 1 / scanned.unit);
  const double near_zero = near_zero_share * scale;
  const double resolution = resolution_shares.at(static_cast<std::size_t>(precision)) * scale;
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
