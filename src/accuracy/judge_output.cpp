#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "accuracy/channels.h"
#include "accuracy/judge.h"
#include "accuracy/labels.h"
#include "accuracy/plots.h"
#include "accuracy/suspects.h"
#include "base/codes.h"
#include "base/text.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

constexpr std::size_t worst_listed = 5;
// A reference of zeros has no scale of its own; this is float32's rounding of values near 1.
constexpr double zero_tolerance = 1e-7;

// All that a verdict rests on.
struct Evidence {
  Aligned pair;
  std::optional<Axis> axis;
  Scan scanned;
  std::optional<Matches> matches;
};

Evidence gather(const Aligned& pair) {
  const TensorInfo& info = pair.reference.info;
  const Layout layout = info.layout != Layout::unknown ? info.layout : pair.output.info.layout;
  const auto matches = count_matches(pair);
  const auto axis = matches ? std::nullopt : channel_axis(info.shape, layout);
  return {pair, axis, scan(pair.reference, pair.output, axis), matches};
}

std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

Shape place_of(std::size_t flat, const Shape& shape) {
  Shape place(shape.size());
  auto rest = static_cast<std::int64_t>(flat);
  for (std::size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
    place[axis] = rest % shape[axis];
  }
  return place;
}

Quality quality_of(double cosine) {
  if (cosine > 0.99) return Quality::excellent;
  if (cosine > 0.95) return Quality::good;
  return cosine > 0.90 ? Quality::acceptable : Quality::poor;
}

void set_metrics(OutputAccuracy& result, const Evidence& evidence, LimitRow row) {
  const Scan& scanned = evidence.scanned;
  const Sums& sums = scanned.sums;
  const auto count = static_cast<double>(scanned.count);
  result.cosine = cosine_of(scanned);
  if (result.cosine) result.quality = quality_of(*result.cosine);
  result.rmse = if_finite(std::sqrt(sums.error_squares / count) * scanned.unit);
  result.mae = if_finite(sums.abs_errors / count * scanned.unit);
  result.max_abs = if_finite(sums.max_abs_error * scanned.unit);
  result.rel_l2 = if_finite(std::sqrt(sums.error_squares) / std::sqrt(sums.reference_squares));
  result.peak = if_finite(sums.max_abs_error / sums.max_abs_reference);
  if (evidence.axis) result.worst_channel = worst_channel(scanned, *evidence.axis, row);
  if (evidence.matches) {
    result.match_rate = (count - static_cast<double>(evidence.matches->different)) / count;
  } else if (scanned.non_finite.places == 0) {
    result.top_class = top_class(evidence.pair);
  }
}

// Each limit that is broken, in words.
std::vector<std::string> breaches(const OutputAccuracy& result, const Evidence& evidence,
                                  LimitRow row, const Limits& limits) {
  if (evidence.matches) {
    if (*result.match_rate >= limits.match_rate) return {};
    const Matches& matches = *evidence.matches;
    return {fmt::format("{} of {} values differ, the first at {} (match rate {:.6g}, limit {:g})",
                        matches.different, matches.count,
                        shape_text(place_of(matches.first_different, result.shape)),
                        *result.match_rate, limits.match_rate)};
  }
  if (!result.rel_l2 || !result.peak) {
    const double largest = evidence.scanned.sums.max_abs_error * evidence.scanned.unit;
    if (largest <= zero_tolerance) return {};
    return {fmt::format("the reference is all zeros, but the output reaches {:.3g}", largest)};
  }
  std::vector<std::string> found;
  const auto check = [&](const std::string& what, double value, double limit) {
    if (value > limit) found.push_back(fmt::format("{} {:.3g} (limit {:g})", what, value, limit));
  };
  check("relative L2", *result.rel_l2, limits.rel_l2);
  check("peak error", *result.peak, limits.peak);
  if (!evidence.axis) return found;
  if (const auto worst = worst_channel(evidence.scanned, *evidence.axis, row)) {
    check(fmt::format("channel {} of axis {} has relative L2", worst->index, worst->axis),
          worst->rel_l2, limits.channel);
  }
  return found;
}

void set_verdict(OutputAccuracy& result, const Evidence& evidence, const Judging& judging) {
  const Limits limits = limits_for(judging.row, judging.limits);
  const auto found = breaches(result, evidence, judging.row, limits);
  if (found.empty()) {
    result.verdict = Verdict::pass;
    return;
  }
  for (const LimitRow looser : {LimitRow::int8, LimitRow::fp16, LimitRow::fp32}) {
    if (looser >= judging.row && breaches(result, evidence, looser, limits_for(looser)).empty()) {
      result.would_meet = looser;
    }
  }
  const std::string outlook = result.would_meet ? fmt::format("It would meet the default {} limits",
                                                              name_of(*result.would_meet))
                                                : "It meets no precision's limits";
  result.reason = fmt::format("Beyond the {} limits: {}. {}.", name_of(judging.row),
                              join(found, "; "), outlook);
  result.suspect = find_suspect(evidence.pair, evidence.scanned, limits);
}

std::string non_finite_reason(const OutputAccuracy& result, const Evidence& evidence) {
  const NonFinite& counts = evidence.scanned.non_finite;
  const std::size_t first = *counts.first_unmatched;
  return fmt::format(
      "NaN or Inf has no match in {} of {} values; the first is at {}, where the output has {:g} "
      "and the reference {:g}. The output holds {} NaN and {} Inf.",
      counts.unmatched, value_count(evidence.pair.output),
      shape_text(place_of(first, result.shape)), value_at(evidence.pair.output, first),
      value_at(evidence.pair.reference, first), counts.nans, counts.infinities);
}

// What makes a pass worth less than it seems.
std::optional<Note> weakness_of(const Scan& scanned, const std::string& name) {
  const Argument output{"output", name};
  if (scanned.non_finite.places > 0)
    return Note(Code::non_finite_as_reference, {output, {"count", scanned.non_finite.places}});
  if (scanned.count == 0) return Note(Code::empty_output, {output});
  if (scanned.sums.max_abs_reference == 0) return Note(Code::all_zeros, {output});
  return std::nullopt;
}

// ONNX Runtime computes a sigmoid as a sum with 0.5, so its values near zero come in steps of
// 2^-25. An output that is a few of those away may well be the more exact of the two.
bool is_within_steps(const Tensor& reference, const Scan& scanned, double max_abs) {
  constexpr double step = 0x1p-25;
  if (reference.info.dtype != DType::float32 || scanned.sums.max_abs_reference == 0) return false;
  const auto values = reference.values<float>();
  return max_abs <= 8 * step && std::all_of(values.begin(), values.end(), [](double value) {
           return value >= 0 && std::fmod(value, step) == 0;
         });
}

std::string size_text(const Tensor& tensor) {
  const std::string count = fmt::format("{} values", value_count(tensor));
  return tensor.info.ranked ? fmt::format("{} ({})", shape_text(tensor.info.shape), count) : count;
}

}  // namespace

OutputAccuracy judge_output(const Tensor& reference, const Tensor& output, const Judging& judging,
                            Notes& notes) {
  OutputAccuracy result{.name = output.info.name, .reference = reference.info.name};
  if (reference.info.dtype == DType::unsupported || output.info.dtype == DType::unsupported) {
    result.reason = "It cannot be checked: only numeric and bool tensors can.";
    return result;
  }
  const auto pair = align(reference, output);
  if (!pair) {
    result.reason = fmt::format("The shapes do not fit: the output has {}, and the reference {}.",
                                size_text(output), size_text(reference));
    return result;
  }
  notes.insert(notes.end(), pair->steps.begin(), pair->steps.end());

  const Evidence evidence = gather(*pair);
  const Scan& scanned = evidence.scanned;
  result.shape = pair->reference.info.shape;
  result.nan_count = scanned.non_finite.nans;
  result.inf_count = scanned.non_finite.infinities;
  for (const std::size_t index : scanned.worst) {
    if (result.worst_elements.size() == worst_listed) break;
    result.worst_elements.push_back({place_of(index, result.shape),
                                     value_at(pair->reference, index),
                                     value_at(pair->output, index)});
  }
  // Plots leave out NaN and Inf on both sides, and would show two sides that agree.
  if (judging.plots && scanned.non_finite.unmatched == 0) result.plots = make_plots(*pair, scanned);

  if (scanned.non_finite.unmatched > 0) {
    result.reason = non_finite_reason(result, evidence);
  } else if (scanned.count == 0) {
    result.verdict = Verdict::pass;
  } else {
    set_metrics(result, evidence, judging.row);
    set_verdict(result, evidence, judging);
    if (result.verdict == Verdict::fail && result.max_abs &&
        is_within_steps(pair->reference, scanned, *result.max_abs)) {
      result.verdict = Verdict::pass;
      result.reason.clear();
      result.would_meet.reset();
      result.suspect.reset();
      notes.push_back({Code::near_zero, {{"output", result.name}}});
    }
  }
  if (const auto note = weakness_of(scanned, result.name); note && result.verdict == Verdict::pass)
    notes.push_back(*note);
  return result;
}

}  // namespace nngauge
