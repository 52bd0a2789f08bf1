#include <algorithm>
#include <cmath>

#include "benchmark/gate.h"
#include "benchmark/timing.h"
#include "measure/batches.h"
#include "measure/round_count.h"
#include "stats/quantiles.h"

namespace nngauge {
namespace {

// The verdict is looked at after each batch of rounds. Every look is a chance to err, so they share
// the 5%; eight rounds are the fewest that give an interval so sure.
constexpr int usual_looks = 4;
constexpr int late_looks = 2 * usual_looks;
constexpr int rounds_per_look = 8;
constexpr double miss_chance = 0.04 / usual_looks;
constexpr double late_miss_chance = 0.01 / late_looks;

// The first look is always taken, since there is no verdict without it.
bool has_time_for_a_look(const Measurement& one) {
  constexpr double patience_s = 300;  // For the loads and the single turns of one case.
  return !one.rounds.empty() &&
         round_cost_s(one) * static_cast<double>(one.rounds.size() + rounds_per_look) <= patience_s;
}

std::optional<Interval> judged_interval(const Series& fresh, const Series& old) {
  const std::vector<double> ratios = log_ratios(fresh, old).rounds;
  const bool late = std::cmp_greater(ratios.size(), usual_looks * rounds_per_look);
  auto interval = median_interval(ratios, late ? late_miss_chance : miss_chance);
  if (interval) *interval = {std::exp(interval->front()), std::exp(interval->back())};
  return interval;
}

}  // namespace

void measure_pair(Gate& gate, const std::string& name, const Case& old, const Case& fresh,
                  BenchmarkSettings settings, Inputs& inputs, Runtimes& runtimes,
                  const Control& control) {
  settings.schedule.rounds = rounds_per_look;
  settings.schedule.warm_s /= usual_looks;
  settings.reference = old.model;
  settings.limits_of_reference = true;
  settings.batches = {usual_looks + late_looks, usual_looks};
  settings.batches.wants_more = [&](const std::vector<Measurement>& both) {
    if (both.size() != 2 || both[0].failure || both[1].failure) return false;
    if (!std::all_of(both.begin(), both.end(), has_time_for_a_look)) return false;
    if (std::any_of(both.begin(), both.end(), ran_on_software)) return false;
    const auto interval = judged_interval(series_of(both[1]), series_of(both[0]));
    return speed_verdict(interval, gate.threshold_percent) == GateVerdict::inconclusive;
  };
  Run both = benchmark(settings, {old, fresh}, inputs, runtimes, control).run;

  GatePair& pair =
      gate.pairs.emplace_back(GatePair{name, gate.cases.size(), gate.cases.size() + 1});
  const CaseResult& before = both.cases[0];
  const CaseResult& after = both.cases[1];
  if (before.relative && after.relative) {
    pair.ratio = after.relative->ratio;
    pair.interval = judged_interval(series_of(after), series_of(before));
  }
  both.method.rounds = std::max(gate.method.rounds, after.rounds);
  both.method.time_s = gate.method.time_s + both.method.time_s * after.rounds / rounds_per_look;
  gate.method = both.method;
  gate.cases.insert(gate.cases.end(), both.cases.begin(), both.cases.end());
}

}  // namespace nngauge
