#include "accuracy/rule.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "accuracy/channels.h"
#include "accuracy/limits.h"
#include "tensor/long_axes.h"

namespace nngauge {
namespace {

// A reference of zeros has no scale of its own; this is float32's rounding of values near 1.
constexpr double zero_tolerance = 1e-7;
// A score that moves by more may well cross the threshold of a decision.
constexpr double telling_score_change = 0.15;
// In int8, a score near its threshold moves by up to twice the peak limit in ports that are right.
constexpr double int8_score_allowance = 2;
// Most of a detector's anchors are background and decide nothing, so right ports err more there.
constexpr double int8_anchor_rel_l2 = 0.25;

bool is_table_of_anchors(const Shape& shape) {
  const Shape sizes = long_axes(shape);
  return sizes.size() == 2 && sizes[0] >= 1000 && sizes[1] <= 16;
}

// At the edge of a mask, single pixels go from 0 to 1 in ports that are right.
bool is_mask(const Evidence& evidence) {
  const Shape& shape = evidence.pair.reference.info.shape;
  return shape.size() >= 3 && evidence.scanned.sums.max_abs_reference <= 1.001 &&
         std::count_if(shape.begin(), shape.end(), [](std::int64_t size) { return size >= 64; }) ==
             2 &&
         (shape.size() == 4 || std::max(shape[1], shape[2]) <= 4 * std::min(shape[1], shape[2]));
}

void add(Ruling& ruling, Verdict verdict, std::string finding) {
  ruling.verdict = std::max(ruling.verdict, verdict);
  ruling.findings.push_back(std::move(finding));
}

void judge_matches(const Matches& matches, const Shape& shape, const Limits& limits,
                   Ruling& ruling) {
  const auto count = static_cast<double>(matches.count);
  const double rate = (count - static_cast<double>(matches.different)) / count;
  if (rate < limits.match_rate) {
    add(ruling, Verdict::fail,
        fmt::format("{} of {} values differ, the first at {} (match rate {:.6g}, limit {:g})",
                    matches.different, matches.count,
                    shape_text(place_of(matches.first_different, shape)), rate, limits.match_rate));
  }
  if (const auto& lost = matches.lost_class; lost && limits.match_rate > 0.5) {
    add(ruling, Verdict::fail,
        fmt::format("class {} keeps {} of its {} places", lost->label, lost->kept, lost->places));
  }
}

void judge_top_changes(const TopChanges& changes, Ruling& ruling) {
  // Among thousands of pixels or anchors, a few change in any coarse port.
  const double share = static_cast<double>(changes.changed) / static_cast<double>(changes.rows);
  const std::string first = fmt::format("from {} to {}", changes.reference, changes.output);
  add(ruling, share >= (changes.are_classes ? 0.02 : 0.2) ? Verdict::fail : Verdict::unproven,
      changes.rows == 1 ? "the top class changes " + first
                        : fmt::format("the top class changes in {} of {} rows, first in row {}, {}",
                                      changes.changed, changes.rows, changes.first_row, first));
}

double rel_l2_of(const Sums& sums) {
  return std::sqrt(sums.error_squares) / std::sqrt(sums.reference_squares);
}

Ruling judge_values(const Evidence& evidence, LimitRow row, const Limits& limits) {
  Ruling ruling;
  const Sums& sums = evidence.scanned.sums;
  const double largest_error = sums.max_abs_error * evidence.scanned.unit;
  const auto& parts = evidence.parts;
  const bool has_allowance = row == LimitRow::int8 && limits.peak == limits_for(row).peak;
  // Up to `unsettled`, only the task can tell whether it does harm.
  const auto check = [&](const std::string& what, double value, double limit,
                         double unsettled = 0) {
    if (value <= limit) return;
    add(ruling, has_allowance && parts && value <= unsettled ? Verdict::unproven : Verdict::fail,
        fmt::format("{} {:.3g} (limit {:g})", what, value, limit));
  };
  const bool of_anchors = is_table_of_anchors(evidence.pair.reference.info.shape) &&
                          limits.rel_l2 == limits_for(row).rel_l2;
  const bool of_mask = is_mask(evidence) && parts && !parts->has_negatives;
  const double unsettled_peak = of_mask ? 1.01 : int8_score_allowance * limits.peak;
  check("relative L2", rel_l2_of(sums), limits.rel_l2, of_anchors ? int8_anchor_rel_l2 : 0);
  check("peak error", sums.max_abs_error / sums.max_abs_reference, limits.peak,
        of_anchors || (parts && parts->score_change == largest_error) ? unsettled_peak : 0);
  if (evidence.axis) {
    if (const auto worst = worst_channel(evidence.scanned, *evidence.axis, row)) {
      check(fmt::format("channel {} of axis {} has relative L2", worst->index, worst->axis),
            worst->rel_l2, limits.channel);
    }
  }
  if (!parts) return ruling;
  // Where the whole is beyond the limits, its parts would only say so again.
  for (const PartError& part : parts->errors) {
    if (ruling.verdict == Verdict::fail) break;
    check(part.what, part.value, limit_of(part.limit, limits),
          part.limit == PartLimit::score || part.limit == PartLimit::corners ||
                  (of_anchors && part.limit == PartLimit::peak)
              ? unsettled_peak
              : 0);
  }
  if (evidence.top_changes) judge_top_changes(*evidence.top_changes, ruling);
  if (ruling.verdict == Verdict::pass && has_allowance &&
      parts->score_change > telling_score_change) {
    add(ruling, Verdict::unproven, fmt::format("a score moves by {:.2g}", parts->score_change));
  }
  return ruling;
}

}  // namespace

Shape place_of(std::size_t flat, const Shape& shape) {
  Shape place(shape.size());
  auto rest = static_cast<std::int64_t>(flat);
  for (std::size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
    place[axis] = rest % shape[axis];
  }
  return place;
}

Evidence gather(const Aligned& pair) {
  const TensorInfo& info = pair.reference.info;
  const Layout layout = info.layout != Layout::unknown ? info.layout : pair.output.info.layout;
  const auto matches = count_matches(pair);
  const auto axis = matches ? std::nullopt : channel_axis(info.shape, layout);
  return {pair, axis, scan(pair.reference, pair.output, axis), matches};
}

void look_closer(Evidence& evidence, const Limits& limits) {
  const Sums& sums = evidence.scanned.sums;
  const Limits loosest = limits_for(LimitRow::int8);
  if (evidence.matches || rel_l2_of(sums) > std::max(limits.rel_l2, int8_anchor_rel_l2) ||
      (sums.max_abs_error >
           std::max(limits.peak, int8_score_allowance * loosest.peak) * sums.max_abs_reference &&
       !is_mask(evidence))) {
    return;
  }
  evidence.parts = measure_parts(evidence.pair, evidence.scanned, evidence.axis, limits);
  if (evidence.parts)
    evidence.top_changes = top_changes(evidence.pair, evidence.axis, *evidence.parts);
}

Ruling apply_limits(const Evidence& evidence, LimitRow row, const Limits& limits) {
  const Sums& sums = evidence.scanned.sums;
  const double largest_error = sums.max_abs_error * evidence.scanned.unit;
  if (!evidence.matches && std::isfinite(rel_l2_of(sums)))
    return judge_values(evidence, row, limits);
  Ruling ruling;
  if (evidence.matches) {
    judge_matches(*evidence.matches, evidence.pair.reference.info.shape, limits, ruling);
  } else if (largest_error > zero_tolerance) {
    add(ruling, Verdict::fail,
        fmt::format("the reference is all zeros, but the output reaches {:.3g}", largest_error));
  }
  return ruling;
}

}  // namespace nngauge
