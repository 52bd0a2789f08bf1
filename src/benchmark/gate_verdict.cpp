#include <cmath>

#include "base/codes.h"
#include "benchmark/gate.h"

namespace nngauge {
namespace {

std::string percent(double ratio) { return fmt::format("{:+.1f}%", 100 * (ratio - 1)); }

Argument cause_of(const CaseResult& item) { return {"cause", item.cause.value_or(*item.error)}; }

std::pair<GateVerdict, Message> verdict_of(const GatePair& pair, const Gate& gate) {
  using enum GateVerdict;
  if (!pair.new_case) return {inconclusive, Code::new_lacks_case};
  const CaseResult& fresh = gate.cases[*pair.new_case];
  if (fresh.status == Status::inaccurate) return {regressed, Code::new_is_wrong};
  if (!pair.old_case) return {inconclusive, Code::old_lacks_case};
  if (const CaseResult& old = gate.cases[*pair.old_case]; old.error)
    return {inconclusive, {Code::old_did_not_run, {cause_of(old)}}};
  if (fresh.error) {
    return {fresh.status == Status::error ? regressed : inconclusive,
            {Code::new_did_not_run, {cause_of(fresh)}}};
  }
  if (!pair.ratio) return {inconclusive, Code::pair_not_timed};
  if (!pair.interval) return {inconclusive, Code::pair_has_no_interval};
  const GateVerdict verdict = speed_verdict(pair.interval, gate.threshold_percent);
  constexpr std::array codes{Code::within_threshold, Code::near_threshold, Code::past_threshold};
  return {verdict,
          {codes.at(static_cast<std::size_t>(verdict)),
           {{"change", percent(*pair.ratio)},
            {"low", percent(pair.interval->front())},
            {"high", percent(pair.interval->back())},
            {"threshold", fmt::format("+{:g}%", gate.threshold_percent)}}}};
}

}  // namespace

GateVerdict speed_verdict(const std::optional<Interval>& interval, double threshold_percent) {
  const double limit = 1 + threshold_percent / 100;
  if (interval && interval->back() <= limit) return GateVerdict::pass;
  return interval && interval->front() > limit ? GateVerdict::regressed : GateVerdict::inconclusive;
}

void judge_pairs(Gate& gate) {
  gate.verdict = gate.pairs.empty() ? GateVerdict::inconclusive : GateVerdict::pass;
  for (GatePair& pair : gate.pairs) {
    std::tie(pair.verdict, pair.cause) = verdict_of(pair, gate);
    pair.reason = pair.cause->text;
    gate.verdict = std::max(gate.verdict, pair.verdict);
  }
}

}  // namespace nngauge
