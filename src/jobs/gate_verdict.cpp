#include <algorithm>

#include "jobs/gate.h"

namespace nngauge {
namespace {

std::string percent(double ratio) { return fmt::format("{:+.1f}%", 100 * (ratio - 1)); }

std::pair<GateVerdict, std::string> verdict_of(const GatePair& pair, const std::vector<Case>& cases,
                                               double threshold) {
  using enum GateVerdict;
  if (!pair.new_case) return {inconclusive, "NEW has no such case"};
  const Case& fresh = cases[*pair.new_case];
  if (fresh.status == Status::inaccurate) return {regressed, "NEW's outputs are wrong"};
  if (!pair.old_case) return {inconclusive, "OLD has no such case"};
  if (const auto& error = cases[*pair.old_case].error) {
    return {inconclusive, "OLD did not run: " + *error};
  }
  if (fresh.error) {
    return {fresh.status == Status::error ? regressed : inconclusive,
            "NEW did not run: " + *fresh.error};
  }
  if (!pair.ratio) return {inconclusive, "no warm inference was timed"};
  if (!pair.interval) return {inconclusive, "too few rounds for an interval"};
  const GateVerdict verdict = speed_verdict(pair.interval, threshold);
  constexpr std::array places{"is within", "may or may not be past", "is past"};
  return {verdict,
          fmt::format("latency {} ({} to {}) {} the threshold of +{:g}%", percent(*pair.ratio),
                      percent(pair.interval->front()), percent(pair.interval->back()),
                      places.at(static_cast<std::size_t>(verdict)), threshold)};
}

}  // namespace

GateVerdict speed_verdict(const std::optional<Interval>& interval, double threshold_percent) {
  const double limit = 1 + threshold_percent / 100;
  if (interval && interval->back() <= limit) return GateVerdict::pass;
  return interval && interval->front() > limit ? GateVerdict::regressed : GateVerdict::inconclusive;
}

void judge_pairs(Gate& gate, const std::vector<Case>& cases) {
  gate.verdict = gate.pairs.empty() ? GateVerdict::inconclusive : GateVerdict::pass;
  for (GatePair& pair : gate.pairs) {
    std::tie(pair.verdict, pair.reason) = verdict_of(pair, cases, gate.threshold_percent);
    gate.verdict = std::max(gate.verdict, pair.verdict);
  }
}

}  // namespace nngauge
