#include "measure/batches.h"

#include <algorithm>
#include <cmath>

namespace nngauge {
namespace {

// Cases on a software driver get no ratio.
bool gets_a_ratio(const Measurement& one) {
  return !one.failure && !one.rounds.empty() && !one.rounds.front().turns.empty() &&
         !one.rounds.front().closing.remarks.effects.device().value_or(Device::cpu).is_software();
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

}  // namespace

void append_batch(std::vector<Measurement>& all, std::vector<Measurement> more) {
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].failure) continue;
    std::move(more[i].rounds.begin(), more[i].rounds.end(), std::back_inserter(all[i].rounds));
    all[i].failure = more[i].failure;
    add_all(all[i].notes, more[i].notes);
  }
}

bool is_resolved(double ratio, const std::optional<Interval>& ci95, double percent) {
  return ci95 && std::max(ci95->back() - ratio, ratio - ci95->front()) <= ratio * percent / 100;
}

Resolving::Resolving(double percent, const Schedule& whole, std::size_t case_count)
    : percent_(percent), time_s_(whole.warm_s), batch_(whole) {
  constexpr int most_rounds = 1000;
  constexpr double usual_round_s = 0.1;  // For each case.
  const double usual_s = usual_round_s * whole.rounds * static_cast<double>(case_count);
  const double most_batches = std::max(most_rounds / whole.rounds, 1);
  max_batches_ = static_cast<int>(std::clamp(std::ceil(time_s_ / usual_s), 1.0, most_batches));
  batch_.warm_s /= max_batches_;
  // The rounds of different batches pair up only if every case has all of them.
  batch_.least_rounds = 0;
  batch_.pace.enough_samples /= static_cast<std::size_t>(std::min(max_batches_, 10));
}

bool Resolving::wants_more(const std::vector<Measurement>& all,
                           std::optional<std::size_t> base) const {
  const auto first = base ? all.begin() + static_cast<std::ptrdiff_t>(*base)
                          : std::find_if(all.begin(), all.end(), gets_a_ratio);
  if (first == all.end() || !gets_a_ratio(*first) || warm_time_s(all) >= time_s_) return false;
  const Series base_series = series_of(*first);
  return std::any_of(all.begin(), all.end(), [&](const Measurement& one) {
    if (!gets_a_ratio(one)) return false;
    const Estimate ratio = ratio_from(log_ratios(series_of(one), base_series), Looks::many);
    return !is_resolved(ratio.value, ratio.ci95, percent_);
  });
}

}  // namespace nngauge
