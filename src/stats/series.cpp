#include "stats/series.h"

#include <algorithm>
#include <cmath>

#include "stats/quantiles.h"

namespace nngauge {
namespace {

std::optional<Interval> interval_of(const std::vector<double>& rounds, Looks looks) {
  return looks == Looks::one ? median_interval(rounds) : running_median_interval(rounds);
}

std::vector<double> turn_medians(const Series::value_type& round) {
  std::vector<double> medians(round.size());
  std::transform(round.begin(), round.end(), medians.begin(), median);
  return medians;
}

// A median over several pairs for each turn wastes less of the turns than one over single pairs.
// The pairs reach as far ahead as back, so a drift raises as many as it lowers.
std::vector<double> log_ratios_in(const Series::value_type& own, const Series::value_type& base) {
  constexpr std::size_t reach = 2;
  const std::vector<double> own_turns = turn_medians(own);
  const std::vector<double> base_turns = turn_medians(base);
  const std::size_t count = std::min(own.size(), base.size());
  std::vector<double> pairs;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = i - std::min(i, reach); j < std::min(i + reach + 1, count); ++j)
      pairs.push_back(std::log(own_turns[i] / base_turns[j]));
  }
  return pairs;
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
    const std::vector<double> pairs = log_ratios_in(own[round], base[round]);
    rounds.push_back(median(pairs));
    all.insert(all.end(), pairs.begin(), pairs.end());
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
