#include "accuracy/parts.h"

#include <fmt/core.h>

#include <bit>
#include <limits>
#include <numeric>

#include "accuracy/channels.h"
#include "accuracy/sampling.h"
#include "accuracy/values.h"

namespace nngauge {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::size_t min_row_length = 8;
constexpr std::size_t min_channel_values = 16;
constexpr std::size_t max_judged_columns = std::size_t{1} << 16;
constexpr std::size_t max_table_width = 16;  // Of detections, one to a row.

struct Totals {
  double count = 0;
  double sum = 0;
  double squares = 0;
  double error_squares = 0;
  double products = 0;  // Of the reference and the error.
  double max_error = 0;
  double least = infinity;
  double most = -infinity;

  void add(double reference, double error) {
    ++count;
    sum += reference;
    squares += reference * reference;
    error_squares += error * error;
    products += reference * error;
    max_error = std::max(max_error, std::abs(error));
    least = std::min(least, reference);
    most = std::max(most, reference);
  }
  [[nodiscard]] double largest() const { return std::max({-least, most, 0.0}); }
  [[nodiscard]] double rms() const { return std::sqrt(squares / count); }
  [[nodiscard]] double error_rms() const { return std::sqrt(error_squares / count); }
  [[nodiscard]] double centred_squares() const {
    return count > 0 ? std::max(0.0, squares - sum * sum / count) : 0;
  }
  [[nodiscard]] double deviation() const { return std::sqrt(centred_squares() / count); }
  [[nodiscard]] bool are_scores() const { return least >= 0 && most <= 1.001; }
};

// The magnitude from which a value is huge, as an attention mask or a massive activation is: above
// a gap of 16 times or, among signed values, 16 times the size that nine in ten stay below.
double huge_from(const Aligned& pair) {
  constexpr int bias = 1023;
  constexpr int gap = 4;  // In powers of two, as all below.
  constexpr int least_huge = bias + 3;
  constexpr int least_ordinary = bias - 10;  // Smaller values may be what rounding left of zeros.
  std::vector<std::size_t> counts(2048);
  std::size_t negatives = 0;
  for_each_place(pair, [&](double reference, double) {
    ++counts[std::bit_cast<std::uint64_t>(reference) >> 52U & 0x7FFU];
    negatives += reference < 0 ? 1 : 0;
  });
  counts.front() = counts.back() = 0;  // Zeros; NaN and Inf.
  const std::size_t total = std::accumulate(counts.begin(), counts.end(), std::size_t{0});
  const bool is_signed = 10 * negatives >= total;
  std::size_t below = 0;
  int top = 0;     // The highest power so far.
  int decile = 0;  // The one that brought nine in ten together.
  for (int power = 1; power < std::ssize(counts); ++power) {
    if (counts[power] == 0) continue;
    const bool after_gap = below >= 3 && top >= least_ordinary && power - top > gap;
    const bool far_out = is_signed && decile >= least_ordinary && power - decile > gap;
    if (power >= least_huge && (after_gap || far_out)) return std::ldexp(1, power - bias);
    below += counts[power];
    top = power;
    if (decile == 0 && 10 * below >= 9 * total) decile = power;
  }
  return infinity;
}

// The width of the narrowest range that holds an eighth of the values, from a sample.
double finest_scale(const Aligned& pair) {
  std::vector<double> values =
      sample_at(pair, spread_indexes(value_count(pair.reference), 4096)).reference;
  std::sort(values.begin(), values.end());
  const std::size_t span = values.size() / 8;
  double width = span > 0 ? 1 : 0;
  for (std::size_t i = span; i < values.size(); ++i)
    width = std::min(width, values[i] - values[i - span]);
  return width;
}

bool is_negligible(const Aligned& pair, const Scan& scanned, const Limits& limits) {
  const Sums& sums = scanned.sums;
  if (sums.max_abs_error == 0 || sums.max_abs_reference == 0 || scanned.unit != 1) return true;
  if (scanned.count < (std::size_t{1} << 20)) return false;
  const double scale = finest_scale(pair);
  const double rmse = std::sqrt(sums.error_squares / static_cast<double>(scanned.count));
  return sums.max_abs_error <= std::min(limits.peak, 0.04) * scale && rmse <= limits.rel_l2 * scale;
}

// A table of a few detections has columns that are too short to count as channels otherwise.
std::optional<Axis> channels_or_columns(const Shape& shape, const std::optional<Axis>& channels) {
  if (channels || shape.size() < 2) return channels;
  const Axis last = last_axis(shape);
  return last.size >= 2 && last.size <= max_table_width ? std::optional(last) : std::nullopt;
}

class Survey {
 public:
  Survey(const Aligned& pair, const std::optional<Axis>& channels)
      : pair_(pair),
        shape_(pair.reference.info.shape),
        row_axis_(last_axis(shape_)),
        rows_(value_count(pair.reference) / row_axis_.size),
        axis_(channels_or_columns(shape_, channels)),
        huge_(huge_from(pair)),
        channels_(axis_ ? axis_->size : 0),
        fractional_(channels_.size()) {
    const bool is_table = shape_.size() <= 3 && rows_ >= min_channel_values;
    if (is_table && row_axis_.size <= max_judged_columns) columns_.resize(row_axis_.size);
  }

  Parts finish() && {
    gather();
    if (ordinary_.count == 0) return {};
    parts_.has_negatives = ordinary_.least < -near_zero_share * ordinary_.largest();
    near_zero_ = near_zero_share * score_scale();
    measure_ordinary();
    measure_variation();
    measure_rows();
    measure_channels();
    measure_corners();
    return std::move(parts_);
  }

 private:
  [[nodiscard]] bool is_ordinary(double reference) const { return std::abs(reference) < huge_; }

  // Scores are measured against 1, also where they are all small beside the boxes' coordinates.
  [[nodiscard]] double score_scale() const {
    return std::min(1.0, parts_.has_negatives ? ordinary_.largest() : largest_);
  }

  void gather() {
    Totals row;
    std::size_t column = 0;
    std::size_t channel = 0;
    std::size_t in_channel = 0;
    double previous = 0;
    for_each_place(pair_, [&](double reference, double output) {
      const double error = output - reference;
      if (std::isfinite(error)) {
        largest_ = std::max(largest_, std::abs(reference));
        if (axis_) {
          channels_[channel].add(reference, error);
          if (reference != std::rint(reference)) fractional_[channel] = 1;
        }
        if (is_ordinary(reference)) {
          if (row.count > 0) step_squares_ += (reference - previous) * (reference - previous);
          previous = reference;
          ordinary_.add(reference, error);
          row.add(reference, error);
          if (!columns_.empty()) columns_[column].add(reference, error);
        }
      }
      if (axis_ && ++in_channel == axis_->stride) {
        in_channel = 0;
        if (++channel == axis_->size) channel = 0;
      }
      if (++column < row_axis_.size) return;
      column = 0;
      row_squares_ += std::exchange(row, {}).centred_squares();
    });
  }

  void add(std::string what, double value, PartLimit limit) {
    if (value > 0 && std::isfinite(value)) parts_.errors.push_back({std::move(what), value, limit});
  }

  void measure_ordinary() {
    if (std::isinf(huge_)) return;
    const std::string these = fmt::format("the values below {:g} have", huge_);
    add(these + " relative L2", ordinary_.error_rms() / std::max(ordinary_.rms(), near_zero_),
        PartLimit::rel_l2);
    add(these + " a peak error of",
        ordinary_.max_error / std::max(ordinary_.largest(), score_scale()),
        ordinary_.are_scores() ? PartLimit::score : PartLimit::peak);
  }

  // Each row of scores may have an offset of its own. The rows of a picture are smooth, and have
  // none.
  void measure_variation() {
    const bool are_rough = step_squares_ > row_squares_ / 2;
    const bool by_row = shape_.size() <= 3 && row_axis_.size >= min_row_length && are_rough;
    const double deviation =
        by_row ? std::sqrt(row_squares_ / ordinary_.count) : ordinary_.deviation();
    has_offset_ = deviation > 0 && 4 * deviation < ordinary_.rms();
    parts_.deviation = deviation;
    if (!has_offset_) return;
    add(fmt::format("the variation around {:.4g} has relative L2", ordinary_.sum / ordinary_.count),
        ordinary_.error_rms() / std::max(deviation, near_zero_), PartLimit::variation);
  }

  // A row or column counts against its own size, or against the usual one if it is smaller.
  void measure_rows() {
    const double usual = std::max(has_offset_ ? parts_.deviation : ordinary_.rms(), near_zero_);
    const auto note = [&](std::pair<double, std::size_t>& worst, const Totals& part,
                          std::size_t index) {
      if (part.count < min_row_length) return;
      const double size = std::max(has_offset_ ? part.deviation() : part.rms(), usual);
      worst = std::max(worst, {part.error_rms() / size, index});
    };
    std::pair<double, std::size_t> worst;
    for (std::size_t i = 0; i < columns_.size(); ++i) note(worst, columns_[i], i);
    add(fmt::format("column {} has relative L2", worst.second), worst.first, PartLimit::row);
    if (rows_ < 2 || row_axis_.size < min_row_length) return;

    worst = {};
    Totals row;
    std::size_t column = 0;
    std::size_t index = 0;
    for_each_place(pair_, [&](double reference, double output) {
      if (is_ordinary(reference) && std::isfinite(output)) row.add(reference, output - reference);
      if (++column < row_axis_.size) return;
      column = 0;
      note(worst, std::exchange(row, {}), index++);
    });
    add(fmt::format("row {} has relative L2", worst.second), worst.first, PartLimit::row);
  }

  // A box's place in the picture hides an error that is large beside its size.
  void measure_corners() {
    if (row_axis_.size != 4 || rows_ < min_channel_values || shape_.size() > 3) return;
    bool are_corners = true;
    Totals errors;
    for_each_row(pair_, row_axis_, [&](auto box, auto other) {
      are_corners = are_corners && box[2] >= box[0] && box[3] >= box[1];
      const double size = std::max(box[2] - box[0], box[3] - box[1]);
      for (std::size_t i = 0; i < 4 && size > 0; ++i) errors.add(0, (other[i] - box[i]) / size);
    });
    if (are_corners)
      add("against the boxes' sizes, the corners are off by", errors.error_rms(),
          PartLimit::corners);
  }

  [[nodiscard]] double median_error() const {
    std::vector<double> errors;
    for (const Totals& channel : channels_) {
      if (channel.count > 0) errors.push_back(channel.error_rms());
    }
    const auto median = errors.begin() + (std::ssize(errors) - 1) / 2;
    std::nth_element(errors.begin(), median, errors.end());
    return *median;
  }

  void measure_channels() {
    if (ordinary_.are_scores() && largest_ <= 1.001) parts_.score_change = ordinary_.max_error;
    if (!axis_) return;
    // Quantisation gives every channel the same noise, however small the channel is.
    const double noise = 6 * median_error();
    std::array<std::pair<double, std::size_t>, 3> worst{};
    auto& [of_scores, of_others, of_scale] = worst;
    for (std::size_t i = 0; i < channels_.size(); ++i) {
      const Totals& channel = channels_[i];
      const bool many = channel.count >= min_channel_values;
      const double peak = channel.max_error / std::max(channel.largest(), score_scale());
      if (channel.are_scores() && (many || !parts_.has_negatives)) {
        if (channels_.size() > max_table_width && channel.max_error <= noise) continue;
        of_scores = std::max(of_scores, {peak, i});
        parts_.score_change = std::max(parts_.score_change, channel.max_error);
      } else if (many && channel.max_error > noise) {
        of_others = std::max(of_others, {peak, i});
      }
      of_scale = std::max(of_scale, {scale_error(channel), i});
    }
    const auto named = [&](std::size_t index, const char* figure) {
      return fmt::format("channel {} of axis {} {}", index, axis_->number, figure);
    };
    add(named(of_scores.second, "has a peak error of"), of_scores.first, PartLimit::score);
    add(named(of_others.second, "has a peak error of"), of_others.first, PartLimit::peak);
    add(named(of_scale.second, "is scaled, by a share of"), of_scale.first, PartLimit::scale);
    if (const auto index = column_of_classes(); index && channels_[*index].max_error >= 0.5)
      add(named(*index, "holds classes, and one is off by"), channels_[*index].max_error,
          PartLimit::peak);
  }

  // Rounding scatters. It does not shrink or grow all the large values of a channel alike.
  [[nodiscard]] double scale_error(const Totals& channel) const {
    const double largest = channel.largest();
    if (largest < score_scale() / 4 || channel.squares < 2 * largest * largest) return 0;
    const double gain = channel.products / channel.squares;
    return gain * channel.products >= 0.9 * channel.error_squares ? std::abs(gain) : 0;
  }

  // In a table of detections, the only column of whole numbers.
  [[nodiscard]] std::optional<std::size_t> column_of_classes() const {
    if (axis_->stride != 1 || axis_->size < 6 || axis_->size > max_table_width || rows_ < 2 ||
        std::count(fractional_.begin(), fractional_.end(), 0) != 1) {
      return std::nullopt;
    }
    return std::find(fractional_.begin(), fractional_.end(), 0) - fractional_.begin();
  }

  const Aligned& pair_;
  const Shape& shape_;
  Axis row_axis_;
  std::size_t rows_;
  std::optional<Axis> axis_;
  double huge_;
  std::vector<Totals> channels_;
  std::vector<std::uint8_t> fractional_;  // By channel.
  std::vector<Totals> columns_;
  Totals ordinary_;
  double largest_ = 0;
  double row_squares_ = 0;   // Around each row's own mean.
  double step_squares_ = 0;  // From one value of a row to the next.
  double near_zero_ = 0;
  bool has_offset_ = false;
  Parts parts_;
};

}  // namespace

double limit_of(PartLimit part, const Limits& limits) {
  const double rel_l2 = std::max(limits.rel_l2, limits.channel);
  switch (part) {
    case PartLimit::rel_l2: return rel_l2;
    case PartLimit::corners:
    case PartLimit::peak:
    case PartLimit::score: return limits.peak;
    // Rounding goes by the offset's size, so even fp32 leaves the variation less exact.
    case PartLimit::variation: return std::max(rel_l2, 0.03);
    case PartLimit::row: return std::max({2 * limits.peak, rel_l2, 0.1});
    case PartLimit::scale: return std::max(limits.rel_l2, limits.channel / 2);
  }
  return rel_l2;
}

std::optional<Parts> measure_parts(const Aligned& pair, const Scan& scanned,
                                   const std::optional<Axis>& channels, const Limits& limits) {
  if (is_negligible(pair, scanned, limits)) return std::nullopt;
  return Survey(pair, channels).finish();
}

}  // namespace nngauge
