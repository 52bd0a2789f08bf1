#include "measure/batches.h"

#include <algorithm>
#include <cmath>

#include "measure/round_count.h"

namespace nngauge {
namespace {

// Cases on a software driver get no ratio.
bool gets_a_ratio(const Measurement& one) {
  return !one.failure && !one.rounds.empty() && !one.rounds.front().turns.empty() &&
         !ran_on_software(one);
}

double warm_time_s(const std::vector<Measurement>& all) {
  std::int64_t ns = 0;
  for (const Measurement& one : all) {
    for (const Round& round : one.rounds) {
      for (const Turn& turn : round.turns) ns += turn.end_ns - turn.start_ns;
    }
  }
  return static_cast<double>(ns) / 1e9;
}

// Loading may take as long again as the turns, and no more models may stay loaded than fit.
bool can_load_again(const std::vector<Measurement>& all, double time_s, int rounds) {
  double cold_s = 0;
  for (const Measurement& one : all) {
    if (one.failure || one.rounds.empty()) continue;
    if (rounds_in_memory(one) < std::ssize(one.rounds) + rounds) return false;
    for (const Round& round : one.rounds) cold_s += round.closing.stages.sum_ms() / 1000;
  }
  return cold_s < time_s;
}

bool has_wide_ratio(const std::vector<Measurement>& all, std::optional<std::size_t> base,
                    double percent) {
  const auto first = base ? all.begin() + static_cast<std::ptrdiff_t>(*base)
                          : std::find_if(all.begin(), all.end(), gets_a_ratio);
  if (first == all.end() || !gets_a_ratio(*first)) return false;
  const Series base_series = series_of(*first);
  return std::any_of(all.begin(), all.end(), [&](const Measurement& one) {
    if (!gets_a_ratio(one)) return false;
    const Estimate ratio = ratio_from(log_ratios(series_of(one), base_series), Looks::many);
    return !is_resolved(ratio.value, ratio.ci95, percent);
  });
}

}  // namespace

bool ran_on_software(const Measurement& one) {
  return one.rounds.front().closing.remarks.effects.device().value_or(Device::cpu).is_software();
}

void append_batch(std::vector<Measurement>& all, std::vector<Measurement> more) {
  auto next = more.begin();
  for (Measurement& one : all) {
    if (one.failure) continue;
    std::move(next->rounds.begin(), next->rounds.end(), std::back_inserter(one.rounds));
    one.failure = next->failure;
    add_all(one.notes, next->notes);
    ++next;
  }
}

bool is_resolved(double ratio, const std::optional<Interval>& ci95, double percent) {
  return ci95 && std::max(ci95->back() - ratio, ratio - ci95->front()) <= ratio * percent / 100;
}

Resolving plan_resolving(double percent, const Schedule& whole, std::size_t case_count,
                         std::optional<std::size_t> base) {
  constexpr int most_rounds = 1000;
  constexpr double usual_round_s = 0.1;  // For each case.
  const double usual_s = usual_round_s * whole.rounds * static_cast<double>(case_count);
  const int most = std::max(most_rounds / whole.rounds, 1);
  // So many spend the time, unless a case is so fast that its rounds end early.
  const auto usual =
      static_cast<int>(std::clamp<double>(std::ceil(whole.warm_s / usual_s), 1, most));
  Schedule batch = whole;
  batch.warm_s /= usual;
  // The rounds of different batches pair up only if every case has all of them.
  batch.least_rounds = 0;
  batch.pace.enough_samples /= static_cast<std::size_t>(std::min(usual, 10));
  const auto wants_more = [=](const std::vector<Measurement>& all) {
    return warm_time_s(all) < whole.warm_s && can_load_again(all, whole.warm_s, whole.rounds) &&
           has_wide_ratio(all, base, percent);
  };
  return {batch, {most, usual, wants_more}};
}

}  // namespace nngauge
