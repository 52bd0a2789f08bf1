#include <gmock/gmock.h>

#include <numeric>
#include <random>

#include "stats/quantiles.h"
#include "stats/series.h"
#include "stats/slowdown.h"

namespace nngauge {
namespace {

std::vector<double> one_to(int count) {
  std::vector<double> values(count);
  std::iota(values.rbegin(), values.rend(), 1);
  return values;
}

TEST(Quantile, IsLinearBetweenNeighbours) {
  EXPECT_DOUBLE_EQ(median({4, 1, 2, 8}), 3);
  EXPECT_DOUBLE_EQ(quantile({10, 20}, 0.9), 19);
  EXPECT_DOUBLE_EQ(quantile({7}, 0.99), 7);
}

// 0.9^29 and 0.99^299 are the first powers below 0.05.
TEST(Quantile, IsWithheldWhereTheSampleCannotSupportIt) {
  EXPECT_FALSE(supported_quantile(one_to(28), 0.9));
  EXPECT_TRUE(supported_quantile(one_to(29), 0.9));
  EXPECT_FALSE(supported_quantile(one_to(298), 0.99));
  EXPECT_TRUE(supported_quantile(one_to(299), 0.99));
}

TEST(MedianInterval, HasTheRanksOfTheSignTest) {
  EXPECT_FALSE(median_interval(one_to(5)));
  EXPECT_EQ(median_interval(one_to(6)), (Interval{1, 6}));
  EXPECT_EQ(median_interval(one_to(10)), (Interval{2, 9}));
  EXPECT_EQ(median_interval(one_to(20)), (Interval{6, 15}));
  EXPECT_EQ(median_interval(one_to(100)), (Interval{40, 61}));
}

// Each round has a level of its own, which an interval across samples would take for certainty.
TEST(TypicalValue, ItsIntervalHoldsTheTruthThoughSamplesAreSkewedAndDependent) {
  std::mt19937_64 random(1);
  std::lognormal_distribution<double> level(0, 0.3);
  std::lognormal_distribution<double> jitter(0, 0.02);
  int held = 0;
  for (int trial = 0; trial < 500; ++trial) {
    Series series(10, {std::vector<double>(20)});
    for (auto& round : series) {
      const double own = level(random);
      for (double& sample : round[0]) sample = own * jitter(random);
    }
    const Interval interval = *typical_value(series).ci95;
    held += interval[0] <= 1 && 1 <= interval[1] ? 1 : 0;
  }
  EXPECT_GE(held, 475);
}

TEST(RatioFrom, IsTheMedianOfAllTurnsWithinTheIntervalOfTheRounds) {
  const Series base(3, {{1}, {1}, {1}});
  // The rounds' medians are 2, 3 and 8; the fifth of all nine turns is 6.
  const Series own{{{1}, {2}, {7}}, {{1}, {3}, {9}}, {{6}, {8}, {9}}};
  EXPECT_NEAR(ratio_from(log_ratios(own, base)).value, 6, 1e-12);
  EXPECT_NEAR(ratio_from({{0, 0, 0, 0, 0, 1}, 2}).value, std::exp(1), 1e-12);
}

TEST(LogRatios, PairEachTurnWithTheFiveNearestOfTheBase) {
  const Series base{{{1}, {2}, {8}, {8}}};
  const Series own{{{16}, {2}, {4}, {2}}};
  // The 14 quotients: 0.25 four times, 0.5 twice, 1 twice, 2 three times, 4, 8 and 16.
  EXPECT_NEAR(log_ratios(own, base).all, std::log(1), 1e-12);
}

TEST(LogRatios, CancelADriftAndAStepThatBothShare) {
  Series base(2);
  Series own(2);
  for (int turn = 0; turn < 9; ++turn) {
    for (const auto& [round, level] : {std::pair(0, 1.0 + turn), {1, turn < 3 ? 1.0 : 2.0}}) {
      base[round].push_back({level});
      own[round].push_back({1.5 * level});
    }
  }
  EXPECT_THAT(log_ratios(own, base).rounds,
              testing::Each(testing::DoubleNear(std::log(1.5), 1e-12)));
}

TEST(HasStep, SeesANewLevelButNotASpike) {
  Series series(1, std::vector<std::vector<double>>(40, {5.0}));
  series[0][17] = {500};
  EXPECT_FALSE(has_step(series));
  std::fill(series[0].begin() + 30, series[0].end(), std::vector{38.0});
  EXPECT_TRUE(has_step(series));
}

TEST(Slowdown, IsOneThatLasts) {
  std::vector<double> curve(100, 2);
  curve[0] = curve[99] = 9;
  std::fill_n(curve.begin() + 10, 15, 3);
  EXPECT_FALSE(lasting_slowdown(curve));
  std::fill(curve.begin() + 60, curve.end(), 2.19);
  EXPECT_FALSE(lasting_slowdown(curve));
  std::fill(curve.begin() + 60, curve.end(), 2.21);
  curve[70] = 2;
  EXPECT_EQ(lasting_slowdown(curve), 60U);
  EXPECT_EQ(opening_level(curve), 2);
  EXPECT_EQ(closing_level(curve), 2.21);
  EXPECT_FALSE(lasting_slowdown({1}));
}

// The exact chance that a fair coin's count of heads ever leaves the ranks that are allowed.
TEST(RunningInterval, MissesAtAnyOfAThousandLooksWithAChanceUnder5Percent) {
  std::vector<double> ranks;
  std::vector<double> chances{1};  // For each number of values below the median, with no miss yet.
  double missed = 0;
  for (std::size_t n = 1; n <= 1000; ++n) {
    ranks.push_back(static_cast<double>(n));
    chances.push_back(0);
    for (std::size_t k = n + 1; k-- > 0;)
      chances[k] = (chances[k] + (k > 0 ? chances[k - 1] : 0)) / 2;
    const auto interval = running_median_interval(ranks);
    ASSERT_EQ(interval.has_value(), n >= 10);
    for (std::size_t k = 0; interval && k <= n; ++k) {
      const double median = static_cast<double>(k) + 0.5;
      if (median < interval->front() || median > interval->back())
        missed += std::exchange(chances[k], 0);
    }
  }
  EXPECT_LT(missed, 0.05);
  EXPECT_GT(missed, 0.025);  // Nor is it wider than it need be.
}

}  // namespace
}  // namespace nngauge
