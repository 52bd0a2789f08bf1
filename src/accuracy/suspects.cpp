#include "accuracy/suspects.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "accuracy/sampling.h"
#include "accuracy/values.h"
#include "base/text.h"

namespace nngauge {
namespace {

using Values = std::vector<double>;
using Suspect = std::optional<std::string>;

using IsRight = std::function<bool(const Aligned&)>;

constexpr std::size_t sampled_values = 2048;
constexpr std::size_t max_copied_values = std::size_t{1} << 25;
constexpr std::size_t max_softmax_length = std::size_t{1} << 18;
constexpr double error_left = 0.2;  // The most that an explanation may leave of the error.

Sums sums_of(const Values& wanted, const Values& got) {
  return sum_block(wanted.data(), got.data(), wanted.size(), {});
}

double mean_of(const Values& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

Values mapped(Values values, const std::function<double(double)>& function) {
  std::transform(values.begin(), values.end(), values.begin(), function);
  return values;
}

Values centred(const Values& values) {
  return mapped(values, [mean = mean_of(values)](double value) { return value - mean; });
}

Values sigmoid(const Values& values) {
  return mapped(values, [](double value) { return 1 / (1 + std::exp(-value)); });
}

Values softmax(Values values, std::size_t length) {
  for (std::size_t first = 0; first < values.size(); first += length) {
    const std::span row(&values[first], length);
    const double largest = *std::max_element(row.begin(), row.end());
    for (double& value : row) value = std::exp(value - largest);
    const double sum = std::accumulate(row.begin(), row.end(), 0.0);
    for (double& value : row) value /= sum;
  }
  return values;
}

bool lie_within_0_and_1(const Values& values) {
  return std::all_of(values.begin(), values.end(), [](double v) { return v >= 0 && v <= 1.001; });
}

Tensor with_values(const TensorInfo& like, std::vector<float> values) {
  return {{like.name, DType::float32, like.shape, like.layout}, Bytes::own(std::move(values))};
}

// "0-3, 7"
std::string runs_text(const std::vector<std::size_t>& indexes) {
  std::vector<std::string> runs;
  for (std::size_t first = 0, last = 0; first < indexes.size(); first = ++last) {
    while (last + 1 < indexes.size() && indexes[last + 1] == indexes[last] + 1) ++last;
    runs.push_back(std::to_string(indexes[first]));
    if (last > first) runs.back() += fmt::format("-{}", indexes[last]);
  }
  return join(runs, ", ");
}

class Trial {
 public:
  Trial(const Evidence& evidence, const Limits& limits, const IsRight& is_right)
      : evidence_(evidence),
        pair_(evidence.pair),
        shape_(pair_.reference.info.shape),
        limits_(limits),
        is_right_(is_right),
        worst_(evidence.scanned.worst) {
    std::vector<std::size_t> indexes = spread_indexes(value_count(pair_.reference), sampled_values);
    if (indexes.size() == sampled_values)
      indexes.insert(indexes.end(), worst_.begin(), worst_.end());
    sample_ = sample_at(pair_, indexes);
  }

  // Two values are always some scale and offset of two others.
  [[nodiscard]] bool has_values(std::size_t count) const { return sample_.indexes.size() >= count; }

  [[nodiscard]] Suspect layout() const {
    const std::size_t rank = shape_.size();
    const std::size_t first = rank == 3 && shape_[0] != 1 ? 0 : 1;
    if (rank >= first + 3 && swapped(first, first + 1)) {
      return "The layout differs: the output's values lie channels-last (NHWC), and the "
             "reference's channels-first (NCHW).";
    }
    if (rank >= first + 3 && swapped(first, rank - 1)) {
      return "The layout differs: the output's values lie channels-first (NCHW), and the "
             "reference's channels-last (NHWC).";
    }
    if (rank >= 2 && swapped(rank - 2, rank - 1)) {
      return "The layout differs: the output's last two axes are transposed.";
    }
    return std::nullopt;
  }

  [[nodiscard]] Suspect colour_order() const {
    for (std::size_t number = 0; number < shape_.size() && shape_.size() > 1; ++number) {
      const Axis axis = axis_of(shape_, number);
      const auto mirrored = [&](std::size_t i) {
        return i + 2 * axis.stride - 2 * (i / axis.stride % 3) * axis.stride;
      };
      if (axis.size == 3 && explained_by_moving(mirrored)) {
        return fmt::format("The three channels of axis {} are in reverse order: RGB against BGR.",
                           number);
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] Suspect activation() const {
    if (!lie_within_0_and_1(sample_.reference) && !lie_within_0_and_1(sample_.output)) {
      return std::nullopt;
    }
    for (std::size_t number = shape_.size(); number-- > 0;) {
      const Axis axis = axis_of(shape_, number);
      if (axis.size < 2 || axis.size > max_softmax_length) continue;
      const Sample rows = rows_along(axis);
      if (rows.indexes.empty()) continue;
      const auto function = [&](const Values& values) { return softmax(values, axis.size); };
      if (auto found =
              one_sided(rows, axis, function, fmt::format("softmax over axis {}", number))) {
        return found;
      }
    }
    return one_sided(sample_, {}, sigmoid, "sigmoid");
  }

  // Least squares, from the fewest free numbers to the most.
  [[nodiscard]] Suspect scale_or_offset() const {
    const Sums plain = sums_of(sample_.reference, sample_.output);
    const double scale = plain.products / plain.reference_squares;
    if (has_values(3) && explained_by_line(scale, 0)) {
      return fmt::format("The output is the reference times a constant scale of {:.4g}.", scale);
    }
    const double offset = mean_of(sample_.output) - mean_of(sample_.reference);
    if (has_values(3) && explained_by_line(1, offset)) {
      return fmt::format("The output is the reference plus a constant offset of {:.4g}.", offset);
    }
    const Sums spread = sums_of(centred(sample_.reference), centred(sample_.output));
    const double slope = spread.products / spread.reference_squares;
    const double intercept = mean_of(sample_.output) - slope * mean_of(sample_.reference);
    if (has_values(8) && explained_by_line(slope, intercept)) {
      return fmt::format(
          "The output is the reference times a scale of {:.4g}, plus an offset of {:.4g}.", slope,
          intercept);
    }
    return std::nullopt;
  }

  // Some channels are scaled, all by one factor, and the others are right.
  [[nodiscard]] Suspect scaled_channels() const {
    constexpr std::size_t max_listed = 256;
    if (!evidence_.axis) return std::nullopt;
    const Axis axis = *evidence_.axis;
    std::vector<std::size_t> wrong;
    std::vector<bool> is_wrong(axis.size);
    for (std::size_t i = 0; i < axis.size; ++i) {
      const ChannelSums& sums = evidence_.scanned.channels[i];
      is_wrong[i] = sums.error_squares > std::pow(limits_.channel / 2, 2) * sums.reference_squares;
      if (is_wrong[i]) wrong.push_back(i);
    }
    if (wrong.empty() || wrong.size() == axis.size || wrong.size() > max_listed)
      return std::nullopt;
    const auto is_in_wrong = [&](std::size_t i) { return is_wrong[i / axis.stride % axis.size]; };
    double products = 0;
    double squares = 0;
    std::size_t index = 0;
    for_each_place(pair_, [&](double reference, double output) {
      if (!is_in_wrong(index++) || !std::isfinite(reference)) return;
      products += reference * output;
      squares += reference * reference;
    });
    const double scale = products / squares;
    const auto undone = [&](std::size_t i) {
      if (!is_in_wrong(i)) return value_at(pair_.output, i);
      if (scale != 0) return value_at(pair_.output, i) / scale;
      return value_at(pair_.output, i) + value_at(pair_.reference, i);
    };
    if (!mends_all(undone)) return std::nullopt;
    const bool one = wrong.size() == 1;
    return fmt::format("Only {} {} of axis {} {} wrong: {}.", one ? "channel" : "channels",
                       runs_text(wrong), axis.number, one ? "is" : "are",
                       scale == 0 ? "all zeros" : fmt::format("the reference times {:.4g}", scale));
  }

 private:
  // Whether the output is right with `mended(i)` in each place i.
  [[nodiscard]] bool mends_all(const std::function<double(std::size_t)>& mended) const {
    std::vector<float> values(value_count(pair_.output));
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(mended(i));
    return is_right_({pair_.reference, with_values(pair_.output.info, std::move(values))});
  }

  // `tensor` with the function applied to each row along `axis`.
  [[nodiscard]] static Tensor applied(const Tensor& tensor, const Axis& axis,
                                      const std::function<Values(const Values&)>& function) {
    std::vector<float> values(value_count(tensor));
    std::size_t row = 0;
    for_each_row({tensor, tensor}, axis, [&](std::span<const double> before, auto) {
      const std::size_t first = row / axis.stride * axis.stride * axis.size + row % axis.stride;
      const Values after = function({before.begin(), before.end()});
      for (std::size_t i = 0; i < axis.size; ++i)
        values[first + i * axis.stride] = static_cast<float>(after[i]);
      ++row;
    });
    return with_values(tensor.info, std::move(values));
  }

  // On a sample. False if anything is NaN.
  [[nodiscard]] bool explains(const Sample& before, const Values& wanted, const Values& got) const {
    const Sums after = sums_of(wanted, got);
    const double error = std::sqrt(after.error_squares);
    return error < error_left * std::sqrt(sums_of(before.reference, before.output).error_squares) &&
           error <= limits_.rel_l2 * std::sqrt(after.reference_squares) &&
           after.max_abs_error <= limits_.peak * after.max_abs_reference;
  }

  [[nodiscard]] bool explained_by_line(double scale, double offset) const {
    const auto undo = [&](double value) { return (value - offset) / scale; };
    return explains(sample_, sample_.reference, mapped(sample_.output, undo)) &&
           mends_all([&](std::size_t i) { return undo(value_at(pair_.output, i)); });
  }

  [[nodiscard]] bool explained_by_moving(const std::function<std::size_t(std::size_t)>& to) const {
    Values moved;
    for (const std::size_t index : sample_.indexes)
      moved.push_back(value_at(pair_.output, to(index)));
    return explains(sample_, sample_.reference, moved) &&
           mends_all([&](std::size_t i) { return value_at(pair_.output, to(i)); });
  }

  // Whether the output holds the axes from `middle` on before those from `first` to `middle`.
  [[nodiscard]] bool swapped(std::size_t first, std::size_t middle) const {
    const Axis outer = axis_of(shape_, first);
    const std::size_t both = outer.size * outer.stride;
    const std::size_t columns = axis_of(shape_, middle - 1).stride;
    return explained_by_moving([&](std::size_t i) {
      return i - i % both + i % columns * (both / columns) + i % both / columns;
    });
  }

  // Whole rows, one after the other, the worst element's among them; none if one has NaN or Inf.
  [[nodiscard]] Sample rows_along(const Axis& axis) const {
    std::vector<std::size_t> members =
        spread_indexes(value_count(pair_.reference), sampled_values / axis.size);
    if (!worst_.empty()) members.push_back(worst_[0]);
    std::vector<std::size_t> indexes;
    for (const std::size_t member : members) {
      const std::size_t start = member - member / axis.stride % axis.size * axis.stride;
      for (std::size_t i = 0; i < axis.size; ++i) indexes.push_back(start + i * axis.stride);
    }
    const Sample rows = sample_at(pair_, indexes);
    return rows.indexes.size() == indexes.size() ? rows : Sample{};
  }

  [[nodiscard]] Suspect one_sided(const Sample& sample, const Axis& axis,
                                  const std::function<Values(const Values&)>& function,
                                  const std::string& name) const {
    const auto gives = [&](const Values& from, const Values& to) {
      const Values got = function(from);
      // Any small values give a near-constant, so the variation must agree as well as the level.
      const Sums spread = sums_of(centred(to), centred(got));
      return explains(sample, to, got) &&
             spread.error_squares < error_left * error_left * spread.reference_squares;
    };
    if (gives(sample.output, sample.reference) &&
        is_right_({pair_.reference, applied(pair_.output, axis, function)})) {
      return fmt::format("The output is missing a {}: with one it gives the reference.", name);
    }
    if (gives(sample.reference, sample.output) &&
        is_right_({applied(pair_.reference, axis, function), pair_.output})) {
      return fmt::format("The output has an extra {}, which the reference lacks.", name);
    }
    return std::nullopt;
  }

  const Evidence& evidence_;
  const Aligned& pair_;
  const Shape& shape_;
  const Limits& limits_;
  const IsRight& is_right_;
  const std::vector<std::size_t>& worst_;
  Sample sample_;
};

}  // namespace

Suspect find_suspect(const Evidence& evidence, const Limits& limits, const IsRight& is_right) {
  const Scan& scanned = evidence.scanned;
  if (scanned.sums.reference_squares == 0) return std::nullopt;
  if (scanned.sums.output_squares == 0) return "The output is all zeros.";
  const Trial trial(evidence, limits, is_right);
  if (!trial.has_values(2) || scanned.count > max_copied_values) return std::nullopt;
  for (const auto test : {&Trial::layout, &Trial::colour_order, &Trial::activation,
                          &Trial::scaled_channels, &Trial::scale_or_offset}) {
    if (auto suspect = (trial.*test)()) return suspect;
  }
  return std::nullopt;
}

}  // namespace nngauge
