#include "accuracy/scan.h"

#include <algorithm>
#include <atomic>
#include <cfloat>
#include <cmath>
#include <future>
#include <thread>

#include "os/other_core.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

constexpr std::size_t block_size = 2048;
constexpr std::size_t min_part_size = std::size_t{1} << 19;
constexpr std::size_t max_parts = 16;

// Elements that lie together, and the largest error among them.
struct Block {
  double max_abs_error = 0;
  std::size_t first = 0;
  std::size_t count = 0;
};

// The worst elements lie in the worst blocks, so only those need a second look.
void keep_if_worst(std::vector<Block>& worst, const Block& block) {
  const double bar = worst.size() == worst_kept ? worst.back().max_abs_error : 0;
  if (std::isnan(block.max_abs_error) || block.max_abs_error <= bar) return;
  const auto place = std::find_if(worst.begin(), worst.end(), [&](const Block& other) {
    return other.max_abs_error < block.max_abs_error;
  });
  worst.insert(place, block);
  if (worst.size() > worst_kept) worst.pop_back();
}

struct Pass {
  const Tensor& reference;
  const Tensor& output;
  std::optional<Axis> channels;
  // If set, values are looked at one by one: NaN and Inf count as 0, and the rest in this unit.
  std::optional<double> unit;
};

struct Part {
  Sums sums;
  std::vector<ChannelSums> channels;
  std::vector<Block> worst;
  NonFinite non_finite;
};

void note_non_finite(NonFinite& found, double reference, double output, std::size_t index) {
  ++found.places;
  found.nans += std::isnan(output) ? 1 : 0;
  found.infinities += std::isinf(output) ? 1 : 0;
  if (reference == output || (std::isnan(reference) && std::isnan(output))) return;
  if (found.unmatched++ == 0) found.first_unmatched = index;
}

bool is_plain_float(const Tensor& tensor) {
  return tensor.info.dtype == DType::float32 && !tensor.info.quantisation;
}

// Reads blocks, converted where they need it.
class BlockReader {
 public:
  explicit BlockReader(const Pass& pass) : pass_(pass) {}

  Sums sum(std::size_t first, std::size_t count, ColumnSums columns, NonFinite& non_finite) {
    if (!pass_.unit && is_plain_float(pass_.reference) && is_plain_float(pass_.output)) {
      return sum_block(pass_.reference.values<float>().data() + first,
                       pass_.output.values<float>().data() + first, count, columns);
    }
    read(first, count, non_finite);
    return sum_block(reference_.data(), output_.data(), count, columns);
  }

  void add_worst_elements(const Block& block, std::vector<Block>& elements) {
    NonFinite ignored;
    read(block.first, block.count, ignored);
    for (std::size_t i = 0; i < block.count; ++i) {
      keep_if_worst(elements, {std::abs(output_[i] - reference_[i]), block.first + i, 1});
    }
  }

 private:
  void read(std::size_t first, std::size_t count, NonFinite& non_finite) {
    read_values(pass_.reference, first, std::span(reference_.data(), count));
    read_values(pass_.output, first, std::span(output_.data(), count));
    if (!pass_.unit) return;
    const double factor = 1 / *pass_.unit;
    for (std::size_t i = 0; i < count; ++i) {
      const bool finite = std::isfinite(reference_[i]) && std::isfinite(output_[i]);
      if (!finite) note_non_finite(non_finite, reference_[i], output_[i], first + i);
      reference_[i] = finite ? reference_[i] * factor : 0;
      output_[i] = finite ? output_[i] * factor : 0;
    }
  }

  const Pass& pass_;
  std::array<double, block_size> reference_{};
  std::array<double, block_size> output_{};
};

// Where a channel's values come in runs too short for a block each, the values are seen as rows of
// this width and summed by column. 0 where the runs are long.
std::size_t row_width(const Axis& axis) {
  const std::size_t period = axis.size * axis.stride;
  if (axis.stride >= 256 || period > (1U << 18U)) return 0;
  return period * std::max<std::size_t>(1, block_size / 2 / period);
}

Part scan_part(const Pass& pass, std::size_t first, std::size_t end) {
  const Axis axis = pass.channels.value_or(Axis{.stride = end});
  const std::size_t width = pass.channels ? row_width(axis) : 0;
  const std::size_t run = width > 0 ? width : axis.stride;
  std::vector<double> reference_columns(width);
  std::vector<double> error_columns(width);
  Part part{.channels = std::vector<ChannelSums>(axis.size)};
  const auto add_to_channel = [&](std::size_t index, double reference, double error) {
    ChannelSums& channel = part.channels[index / axis.stride % axis.size];
    channel.reference_squares += reference;
    channel.error_squares += error;
  };

  BlockReader reader(pass);
  while (first < end) {
    const std::size_t column = first % run;
    const std::size_t count = std::min({block_size, run - column, end - first});
    ColumnSums columns;
    if (width > 0) columns = {&reference_columns[column], &error_columns[column]};
    const Sums sums = reader.sum(first, count, columns, part.non_finite);
    add(part.sums, sums);
    if (width == 0) add_to_channel(first, sums.reference_squares, sums.error_squares);
    keep_if_worst(part.worst, {sums.max_abs_error, first, count});
    first += count;
  }
  for (std::size_t i = 0; i < width; ++i) add_to_channel(i, reference_columns[i], error_columns[i]);
  return part;
}

std::vector<Part> scan_parts(const Pass& pass) {
  const std::size_t count = value_count(pass.reference);
  std::vector<Part> parts(std::clamp<std::size_t>(count / min_part_size, 1, max_parts));
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t i = next++; i < parts.size(); i = next++) {
      parts[i] = scan_part(pass, count * i / parts.size(), count * (i + 1) / parts.size());
    }
  };
  std::vector<std::future<void>> others;
  while (others.size() + 1 < parts.size() &&
         others.size() + 1 < std::thread::hardware_concurrency()) {
    others.push_back(os::start_on_other_core(work));
  }
  work();
  for (auto& other : others) other.get();
  return parts;
}

Scan scan_once(const Pass& pass) {
  Scan result{.unit = pass.unit.value_or(1)};
  result.channels.resize(pass.channels ? pass.channels->size : 0);
  NonFinite& non_finite = result.non_finite;
  std::vector<Block> blocks;
  for (const Part& part : scan_parts(pass)) {
    add(result.sums, part.sums);
    for (std::size_t i = 0; i < result.channels.size(); ++i) {
      result.channels[i].reference_squares += part.channels[i].reference_squares;
      result.channels[i].error_squares += part.channels[i].error_squares;
    }
    for (const Block& block : part.worst) keep_if_worst(blocks, block);
    non_finite.nans += part.non_finite.nans;
    non_finite.infinities += part.non_finite.infinities;
    non_finite.places += part.non_finite.places;
    non_finite.unmatched += part.non_finite.unmatched;
    if (!non_finite.first_unmatched) non_finite.first_unmatched = part.non_finite.first_unmatched;
  }
  result.count = value_count(pass.reference) - non_finite.places;

  BlockReader reader(pass);
  std::vector<Block> elements;
  for (const Block& block : blocks) reader.add_worst_elements(block, elements);
  for (const Block& element : elements) result.worst.push_back(element.first);
  return result;
}

}  // namespace

Axis axis_of(const Shape& shape, std::size_t number) {
  const auto after = shape.begin() + static_cast<std::ptrdiff_t>(number) + 1;
  return {number, static_cast<std::size_t>(shape[number]), element_count({after, shape.end()})};
}

Scan scan(const Tensor& reference, const Tensor& output, std::optional<Axis> channels) {
  // NaN, Inf and float64 near its ends are rare, so they pay for a pass of their own.
  Scan result = scan_once({reference, output, channels, std::nullopt});
  if (!std::isfinite(result.sums.abs_errors)) result = scan_once({reference, output, channels, 1});
  const double largest = std::max(result.sums.max_abs_reference, result.sums.max_abs_error);
  if (largest == 0 || (largest > 1e-100 && largest < 1e100)) return result;
  const int exponent = std::ilogb(std::clamp(largest, DBL_MIN, DBL_MAX / 2));
  return scan_once({reference, output, channels, std::ldexp(1, exponent)});
}

std::optional<double> cosine_of(const Scan& scanned) {
  const Sums& sums = scanned.sums;
  const double norms = std::sqrt(sums.reference_squares) * std::sqrt(sums.output_squares);
  if (norms == 0 || scanned.non_finite.unmatched > 0) return std::nullopt;
  return sums.error_squares == 0 ? 1 : std::clamp(sums.products / norms, -1.0, 1.0);
}

}  // namespace nngauge
