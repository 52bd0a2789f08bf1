#include "stats/series.h"

#include <algorithm>
#include <cmath>

#include "stats/quantiles.h"

namespace nngauge {
namespace {

std::optional<Interval> interval_of(const std::vector<double>& rounds, Looks looks) {
  return looks == Looks::one ? median_interval(rounds) : running_median_interval(rounds);
}

}  // namespace

std::vector<double> all_samples(const Series& series) {
  std::vector<double> samples;
  for (const auto& round : series) {
    for (const auto& turn : round) samples.insert(samples.end(), turn.begin(), turn.end());
  }
  return samples;
}

Estimate typical_value(const Series& series, Looks looks) {
  std::vector<double> rounds;
  for (const auto& round : series) rounds.push_back(median(all_samples({round})));
  return {median(rounds), interval_of(rounds, looks)};
}

LogRatios log_ratios(const Series& own, const Series& base) {
  std::vector<double> rounds;
  std::vector<double> all;
  for (std::size_t round = 0; round < std::min(own.size(), base.size()); ++round) {
    std::vector<double> turns;
    for (std::size_t turn = 0; turn < std::min(own[round].size(), base[round].size()); ++turn) {
      turns.push_back(std::log(median(own[round][turn]) / median(base[round][turn])));
    }
    rounds.push_back(median(turns));
    all.insert(all.end(), turns.begin(), turns.end());
  }
  return {rounds, median(all)};
}

Estimate ratio_from(const LogRatios& logs, Looks looks) {
  Estimate ratio{std::exp(logs.all), interval_of(logs.rounds, looks)};
  if (ratio.ci95) {
    for (double& end : *ratio.ci95) end = std::exp(end);
    ratio.value = std::clamp(ratio.value, ratio.ci95->front(), ratio.ci95->back());
  }
  return ratio;
}

bool has_step(const Series& series) {
  constexpr double step = 1.5;
  std::vector<double> turns;
  for (const auto& round : series) {
    for (const auto& turn : round) turns.push_back(median(turn));
  }
  const auto count = std::ssize(turns);
  const auto stretches = std::min<std::ptrdiff_t>(10, count / 3);
  if (stretches < 2) return false;
  std::vector<double> levels;
  levels.reserve(stretches);
  for (std::ptrdiff_t i = 0; i < stretches; ++i) {
    levels.push_back(median(
        {turns.begin() + count * i / stretches, turns.begin() + count * (i + 1) / stretches}));
  }
  const auto [lowest, highest] = std::minmax_element(levels.begin(), levels.end());
  return *highest > step * *lowest;
}

}  // namespace nngauge
