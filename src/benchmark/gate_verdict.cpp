#include <algorithm>
#include <cmath>

#include "base/codes.h"
#include "benchmark/gate.h"
#include "tensor/convert.h"
#include "tensor/layout.h"

namespace nngauge {
namespace {

using Judged = std::pair<GateVerdict, Message>;

std::string percent(double ratio) { return fmt::format("{:+.1f}%", 100 * (ratio - 1)); }

Argument cause_of(const CaseResult& item) { return {"cause", item.cause.value_or(*item.error)}; }

// A Result with no reference has this in its notes alone, where it is text.
bool holds_nan(const CaseResult& item) {
  const auto has_nan = [](const OutputAccuracy& output) {
    return output.nan_count > 0 && output.verdict != Verdict::pass;
  };
  if (item.accuracy) {
    const auto& outputs = item.accuracy->outputs;
    return std::any_of(outputs.begin(), outputs.end(), has_nan);
  }
  return std::any_of(item.notes.begin(), item.notes.end(), [](const Note& note) {
    return note.is(Code::stored_warning) && note.text.find(" NaN and ") != std::string::npos &&
           note.text.find(" holds 0 NaN") == std::string::npos;
  });
}

Judged by_speed(const GatePair& pair, const Gate& gate) {
  if (gate.outputs_only) return {GateVerdict::pass, Code::outputs_agree};
  if (gate.cases[*pair.old_case].device.is_software() ||
      gate.cases[*pair.new_case].device.is_software())
    return {GateVerdict::inconclusive, Code::speed_on_software};
  if (!pair.ratio) return {GateVerdict::inconclusive, Code::pair_not_timed};
  if (!pair.interval) return {GateVerdict::inconclusive, Code::pair_has_no_interval};
  const GateVerdict verdict = speed_verdict(pair.interval, gate.threshold_percent);
  constexpr std::array codes{Code::within_threshold, Code::near_threshold, Code::past_threshold};
  return {verdict,
          {codes.at(static_cast<std::size_t>(verdict)),
           {{"change", percent(*pair.ratio)},
            {"low", percent(pair.interval->front())},
            {"high", percent(pair.interval->back())},
            {"threshold", fmt::format("+{:g}%", gate.threshold_percent)}}}};
}

bool is_same_file(const CaseResult& a, const CaseResult& b) {
  const auto same_hash = [](const auto& x, const auto& y) { return x.second == y.second; };
  return a.sha256 == b.sha256 && a.runtime_version == b.runtime_version &&
         std::equal(a.companion_sha256.begin(), a.companion_sha256.end(),
                    b.companion_sha256.begin(), b.companion_sha256.end(), same_hash);
}

Judged verdict_of(const GatePair& pair, const Gate& gate) {
  using enum GateVerdict;
  if (!pair.new_case) return {regressed, Code::new_lacks_case};
  const CaseResult& fresh = gate.cases[*pair.new_case];
  if (fresh.status == Status::inaccurate) return {regressed, Code::new_is_wrong};
  if (!pair.old_case) return {inconclusive, Code::old_lacks_case};
  const CaseResult& old = gate.cases[*pair.old_case];
  if (old.error) return {inconclusive, {Code::old_did_not_run, {cause_of(old)}}};
  if (fresh.error) {
    const bool interrupted = fresh.cause && fresh.cause->is(Code::case_interrupted);
    return {interrupted ? inconclusive : regressed, {Code::new_did_not_run, {cause_of(fresh)}}};
  }
  if (gate.saved && holds_nan(fresh))
    return {regressed, {Code::outputs_hold_nan, {{"side", "NEW"}}}};
  // An app that moves to another runtime is rewritten anyway.
  if (!pair.changes.empty() && old.backend == fresh.backend) return {regressed, pair.changes[0]};

  Judged speed = by_speed(pair, gate);
  if (speed.first == regressed) return speed;
  if (gate.saved && holds_nan(old))
    return {inconclusive, {Code::outputs_hold_nan, {{"side", "OLD"}}}};
  if (const auto doubts = doubts_of(fresh.accuracy.value_or(Accuracy())); !doubts.empty())
    return {inconclusive, {Code::new_is_unproven, {{"cause", doubts[0]}}}};
  if (speed.first == pass && !fresh.accuracy && !is_same_file(old, fresh))
    return {inconclusive, {Code::outputs_not_compared, {{"speed", speed.second}}}};
  return speed;
}

std::string form_of(const TensorInfo& info, bool with_layout) {
  return fmt::format("{} {}{}{}", type_text(info), shape_or_unknown(info), with_layout ? " " : "",
                     with_layout ? name_of(info.layout) : "");
}

void add_changes(GatePair& pair, Code side, const std::vector<TensorInfo>& old,
                 const std::vector<TensorInfo>& fresh, const NameMap& map) {
  Pairing pairing;
  try {
    pairing = pair_tensors(fresh, old, map, "tensor");
  } catch (const UserError&) {
    return;  // Only saved Results get here so, and their tensors have no --map.
  }
  for (const TensorPair both : pairing.pairs) {
    const TensorInfo& before = old[both.reference];
    const TensorInfo& after = fresh[both.own];
    // Runtimes give a layout to tensors that have no use for one.
    const bool moved = before.shape.size() >= 4 && layouts_differ(before, after);
    // A new scale is part of quantising anew, and the app reads it from the model.
    if (before.dtype == after.dtype && before.shape == after.shape && !moved) continue;
    pair.changes.push_back({Code::end_changed,
                            {{"side", Message(side)},
                             {"name", before.name},
                             {"old", form_of(before, moved)},
                             {"new", form_of(after, moved)}}});
  }
}

}  // namespace

GateVerdict speed_verdict(const std::optional<Interval>& interval, double threshold_percent) {
  const double limit = 1 + threshold_percent / 100;
  if (interval && interval->back() <= limit) return GateVerdict::pass;
  return interval && interval->front() > limit ? GateVerdict::regressed : GateVerdict::inconclusive;
}

void judge_pairs(Gate& gate, const NameMap& map) {
  gate.verdict = gate.pairs.empty() ? GateVerdict::inconclusive : GateVerdict::pass;
  for (GatePair& pair : gate.pairs) {
    if (pair.old_case && pair.new_case) {
      const CaseResult& old = gate.cases[*pair.old_case];
      const CaseResult& fresh = gate.cases[*pair.new_case];
      add_changes(pair, Code::input_side, old.inputs, fresh.inputs, map);
      add_changes(pair, Code::output_side, old.outputs, fresh.outputs, map);
    }
    std::tie(pair.verdict, pair.cause) = verdict_of(pair, gate);
    pair.reason = pair.cause->text;
    gate.verdict = std::max(gate.verdict, pair.verdict);
  }
}

}  // namespace nngauge
