#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "accuracy/channels.h"
#include "accuracy/digits.h"
#include "accuracy/judge.h"
#include "accuracy/plots.h"
#include "accuracy/rule.h"
#include "accuracy/suspects.h"
#include "accuracy/values.h"
#include "base/codes.h"
#include "base/text.h"
#include "tensor/convert.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

constexpr std::size_t worst_listed = 5;
std::optional<double> if_finite(double value) {
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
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

Ruling ruling_on(Evidence& evidence, const Judging& judging) {
  const Limits limits = limits_for(judging.row, judging.limits);
  if (judging.parts) look_closer(evidence, limits);
  return apply_limits(evidence, judging.row, limits);
}

void leave_unproven(OutputAccuracy& result, Message cause) {
  result.verdict = Verdict::unproven;
  result.reason = cause.text;
  result.cause = std::move(cause);
}

// The task that the shape suggests.
const char* likely_task(const Evidence& evidence) {
  const Shape& shape = evidence.pair.reference.info.shape;
  const Shape sizes = long_axes(shape);
  if (sizes.size() <= 1) return "classes";
  if (shape.size() >= 4 || sizes.size() >= 3) return "mask";
  // Anchors are many, beside the few values of each.
  if (sizes[0] >= 10 * sizes[1]) return "boxes";
  if (evidence.top_changes) return "classes";
  return sizes[1] >= 4 * sizes[0] ? "boxes" : "mask";
}

void explain_failure(OutputAccuracy& result, const Evidence& evidence, const Ruling& ruling,
                     const Judging& judging) {
  for (const LimitRow looser : {LimitRow::int8, LimitRow::fp16, LimitRow::fp32}) {
    if (looser >= judging.row &&
        apply_limits(evidence, looser, limits_for(looser)).verdict == Verdict::pass) {
      result.would_meet = looser;
    }
  }
  const std::string outlook = result.would_meet ? fmt::format("It would meet the default {} limits",
                                                              name_of(*result.would_meet))
                                                : "It meets no precision's limits";
  result.reason = fmt::format("Beyond the {} limits: {}. {}.", name_of(judging.row),
                              join(ruling.findings, "; "), outlook);
  if (!judging.suspects) return;
  const auto is_right = [&](const Aligned& mended) {
    Evidence after = gather(mended);
    return after.scanned.non_finite.unmatched == 0 &&
           ruling_on(after, judging).verdict == Verdict::pass;
  };
  result.suspect = find_suspect(evidence, limits_for(judging.row, judging.limits), is_right);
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

// A map of probabilities that are all as good as zero on both sides.
bool are_empty_masks(const Evidence& evidence) {
  constexpr double as_good_as_zero = 1e-4;
  const Sums& sums = evidence.scanned.sums;
  if (evidence.pair.reference.info.shape.size() < 2 || evidence.scanned.count < 256 ||
      (sums.max_abs_reference + sums.max_abs_error) * evidence.scanned.unit > as_good_as_zero) {
    return false;
  }
  bool negative = false;
  for_each_place(evidence.pair, [&](double reference, double output) {
    negative = negative || reference < 0 || output < 0;
  });
  return !negative;
}

bool passes_within_digits(const Evidence& evidence, const Judging& judging) {
  const auto moved = evidence.matches ? std::nullopt : beyond_digits(evidence.pair);
  if (!moved) return false;
  Evidence rest = gather(*moved);
  return ruling_on(rest, judging).verdict == Verdict::pass;
}

// Digits that hide more than fp16 would cannot show that a result is right.
void settle_by_digits(OutputAccuracy& result, const Aligned& pair, const Judging& judging,
                      Notes& notes) {
  const double most_hidden =
      std::max(limits_for(LimitRow::fp16).rel_l2, limits_for(judging.row, judging.limits).rel_l2);
  if (!result.rel_l2 || *result.rel_l2 > most_hidden)
    return leave_unproven(result, {Code::too_few_digits, {{"output", result.name}}});
  result.verdict = Verdict::pass;
  notes.emplace_back(fmt::format(
      "output '{}' is judged no finer than its text's digits (up to {}); the figures include their "
      "rounding",
      result.name, digits_text(pair)));
}

void set_verdict(OutputAccuracy& result, Evidence& evidence, const Judging& judging, Notes& notes) {
  const Ruling ruling = ruling_on(evidence, judging);
  result.verdict = ruling.verdict;
  const Argument output{"output", result.name};
  if (ruling.verdict == Verdict::pass) return;
  if (result.max_abs &&
      is_within_steps(evidence.pair.reference, evidence.scanned, *result.max_abs)) {
    result.verdict = Verdict::pass;
    notes.push_back({Code::near_zero, {output}});
  } else if (passes_within_digits(evidence, judging)) {
    settle_by_digits(result, evidence.pair, judging, notes);
  } else if (ruling.verdict == Verdict::unproven) {
    leave_unproven(
        result,
        {Code::needs_task,
         {output, {"findings", join(ruling.findings, "; ")}, {"task", likely_task(evidence)}}});
  } else if (judging.parts && are_empty_masks(evidence)) {
    leave_unproven(result, {Code::empty_masks, {output}});
  } else {
    explain_failure(result, evidence, ruling, judging);
  }
}

// In the pauses of a stream, rounding is large beside the step's own values, and harmless.
bool passes_as_quiet_step(OutputAccuracy& result, const Evidence& evidence, const StepScale& scale,
                          const Judging& judging) {
  const Sums& sums = evidence.scanned.sums;
  const double unit = evidence.scanned.unit;
  if (evidence.matches || std::sqrt(sums.reference_squares) * unit >= scale.norm) return false;
  const double rel_l2 = std::sqrt(sums.error_squares) * unit / scale.norm;
  const double peak = sums.max_abs_error / std::max(sums.max_abs_reference, scale.peak / unit);
  const Limits limits = limits_for(judging.row, judging.limits);
  if (rel_l2 > limits.rel_l2 || peak > limits.peak) return false;
  result.verdict = Verdict::pass;
  result.rel_l2 = rel_l2;
  result.peak = peak;
  result.worst_channel.reset();
  return true;
}

void set_step_verdict(OutputAccuracy& result, Evidence& evidence, const Judging& judging,
                      Notes& notes) {
  const auto scale = judging.scales.find(result.reference);
  if (scale == judging.scales.end()) return set_verdict(result, evidence, judging, notes);
  if (passes_as_quiet_step(result, evidence, scale->second, judging)) return;
  const Judging of_state{
      .row = judging.row, .limits = judging.limits, .parts = false, .suspects = judging.suspects};
  set_verdict(result, evidence, scale->second.is_state ? of_state : judging, notes);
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

  Evidence evidence = gather(*pair);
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
  } else if (result.nan_count > 0 && result.nan_count == value_count(pair->output)) {
    leave_unproven(result, {Code::only_nan, {{"output", result.name}}});
  } else if (scanned.count == 0) {
    result.verdict = Verdict::pass;
  } else {
    set_metrics(result, evidence, judging.row);
    set_step_verdict(result, evidence, judging, notes);
  }
  if (const auto note = weakness_of(scanned, result.name); note && result.verdict == Verdict::pass)
    notes.push_back(*note);
  return result;
}

}  // namespace nngauge
