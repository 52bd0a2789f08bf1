#include "benchmark/timing.h"

#include <algorithm>
#include <functional>
#include <numeric>

#include "base/codes.h"
#include "result/gpu.h"
#include "stats/quantiles.h"

namespace nngauge {
namespace {

Spread spread_of(const std::vector<double>& values) {
  const auto [min, max] = std::minmax_element(values.begin(), values.end());
  const double sum = std::accumulate(values.begin(), values.end(), 0.0);
  return {*min, std::clamp(sum / static_cast<double>(values.size()), *min, *max), *max};
}

Stages stages_of(const std::vector<Round>& rounds) {
  const auto stage = [&](auto figure) {
    std::vector<double> values;
    for (const Round& round : rounds) {
      if (const std::optional<double> ms = std::invoke(figure, round.closing.stages))
        values.push_back(*ms);
    }
    return values.empty() ? std::nullopt : std::optional(spread_of(values));
  };
  return {*stage(&StageTimes::load_model_ms), *stage(&StageTimes::init_tensors_ms),
          *stage(&StageTimes::run_model_ms),  *stage(&StageTimes::get_result_ms),
          stage(&StageTimes::unload_ms),      *stage(&StageTimes::sum_ms)};
}

Latency latency_of(const Series& series, Looks looks) {
  const Estimate typical = typical_value(series, looks);
  const std::vector<double> samples = all_samples(series);
  const Spread spread = spread_of(samples);
  return {.median = typical.value,
          .ci95 = typical.ci95,
          .p90 = supported_quantile(samples, 0.9),
          .p99 = supported_quantile(samples, 0.99),
          .min = spread.min,
          .mean = spread.avg,
          .max = spread.max,
          .count = samples.size(),
          .unstable = has_step(series)};
}

// The mean load of the rounds in which the model cache was used so.
std::optional<double> load_ms_where(const std::vector<Round>& rounds, CacheUse cache) {
  std::vector<double> loads;
  for (const Round& round : rounds) {
    if (round.closing.remarks.effects.cache() == cache) {
      loads.push_back(round.closing.stages.load_model_ms);
    }
  }
  return loads.empty() ? std::nullopt : std::optional(spread_of(loads).avg);
}

// Where nearly every round shows it, which noise does not bring about.
void note_gpu_lag(const std::vector<Round>& rounds, Notes& notes) {
  std::vector<double> lags;
  for (const Round& round : rounds) {
    if (round.closing.gpu_lag) lags.push_back(*round.closing.gpu_lag);
  }
  const auto slow = std::count_if(lags.begin(), lags.end(), [](double lag) { return lag > 1.05; });
  if (slow > 0 && 5 * slow >= 4 * std::ssize(lags))
    notes.push_back({Code::gpu_clocks_down, {{"percent", 100 * (median(lags) - 1)}}});
}

LogRatios log_ratios_between(const TimedCase& own, const TimedCase& base) {
  if (own.group == base.group) return log_ratios(own.series, base.series);
  LogRatios logs{own.log_ratios.rounds, own.log_ratios.all - base.log_ratios.all};
  logs.rounds.resize(std::min(logs.rounds.size(), base.log_ratios.rounds.size()));
  for (std::size_t i = 0; i < logs.rounds.size(); ++i) logs.rounds[i] -= base.log_ratios.rounds[i];
  return logs;
}

}  // namespace

// A figure carries the name of the device that produced it, in whichever round that changed.
void add_effects(CaseResult& item, const Measurement& measurement) {
  const std::vector<Round>& rounds = measurement.rounds;
  item.rounds = static_cast<int>(rounds.size());
  const Remarks* remarks = &rounds.front().closing.remarks;
  const UsedDevice asked = item.device;
  for (const Round& round : rounds) {
    const auto used = round.closing.remarks.effects.device();
    if (!used || used == asked) continue;
    remarks = &round.closing.remarks;
    item.device = *used;
    if (used->has_gpu() || used->is_software()) break;  // gpu_notes says more.
    item.notes.push_back({Code::device_differs, {{"asked", asked.name()}, {"used", used->name()}}});
    break;
  }
  item.effective = remarks->effects;
  add_all(item.notes, gpu_notes(item.effective));
  add_all(item.notes, remarks->notes);
  add_all(item.notes, measurement.notes);
}

void add_timing(CaseResult& item, const Measurement& measurement, std::int64_t job_start_ns,
                Looks looks) {
  const std::vector<Round>& rounds = measurement.rounds;
  item.stages_ms = stages_of(rounds);
  item.first_load_ms = load_ms_where(rounds, CacheUse::built);
  item.cached_load_ms = load_ms_where(rounds, CacheUse::loaded);
  note_gpu_lag(rounds, item.notes);
  int number = 0;
  for (const Round& round : rounds) {
    if (round.closing.kept_spinning) add_once(item.notes, Code::busy_process);
    item.peak_rss_mb = std::max(item.peak_rss_mb, round.closing.peak_rss_mb);
    for (const Turn& turn : round.turns) {
      const double start_s = static_cast<double>(turn.start_ns - job_start_ns) / 1e9;
      item.turns.push_back({number, start_s, turn.samples_ms});
      if (turn.reading.temperature_c || turn.reading.frequency_mhz)
        item.readings.push_back({turn.reading, start_s});
    }
    ++number;
  }
  if (const Series series = series_of(measurement); !series.empty()) {
    item.latency_ms = latency_of(series, looks);
  }
}

Relative relative_of(const LogRatios& log_ratios, Looks looks) {
  const Estimate ratio = ratio_from(log_ratios, looks);
  return {ratio.value, ratio.ci95};
}

Series series_of(const CaseResult& item) {
  Series series;
  for (const TurnSamples& turn : item.turns) {
    series.resize(static_cast<std::size_t>(turn.round) + 1);
    series.back().push_back(turn.samples_ms);
  }
  return series;
}

Relative relative_between(const CaseResult& own, const CaseResult& base) {
  return relative_of(log_ratios(series_of(own), series_of(base)));
}

std::optional<Ranking> rank(std::vector<TimedCase> timed) {
  if (timed.empty()) return std::nullopt;
  std::stable_sort(timed.begin(), timed.end(), [](const TimedCase& a, const TimedCase& b) {
    return ratio_from(a.log_ratios, a.looks).value < ratio_from(b.log_ratios, b.looks).value;
  });
  // A slow base has few rounds, and the others' own rounds then order them better.
  for (auto other = timed.begin() + 1; other != timed.end(); ++other) {
    const LogRatios direct = log_ratios_between(*other, timed.front());
    if (direct.rounds.size() > other->log_ratios.rounds.size() && ratio_from(direct).value < 1)
      std::rotate(timed.begin(), other, other + 1);
  }
  const TimedCase& fastest = timed.front();
  Ranking ranking{.fastest = fastest.index};
  for (const TimedCase& other : std::span(timed).subspan(1)) {
    const Relative lead = relative_of(log_ratios_between(other, fastest), other.looks);
    if (!ranking.runner_up) {
      ranking.runner_up = other.index;
      ranking.lead = lead;
    }
    if (!lead.ci95 || lead.ci95->front() <= 1) ranking.tied.push_back(other.index);
  }
  return ranking;
}

}  // namespace nngauge
