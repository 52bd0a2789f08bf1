// Rounds, turns and the figures made from them, on a clock that the test moves.
#include <gmock/gmock.h>

#include <cmath>
#include <random>

#include "benchmark/timing.h"
#include "fake_clock.h"
#include "measure/batches.h"
#include "measure/passes.h"
#include "measure/rounds.h"

namespace nngauge {
namespace {

// The cost of one inference of a case, in a round, at a time in seconds.
using Cost = std::function<double(std::size_t, int, double)>;

class FakeCase : public LoadedCase {
 public:
  FakeCase(FakeClock& clock, Cost cost, std::size_t index, int round)
      : clock_(clock), cost_(std::move(cost)), index_(index), round_(round) {}

  void start() override { clock_.spend_ms(10); }
  Turn take_turn(const TurnLimits& limits) override {
    const auto infer = [&] {
      clock_.spend_ms(cost_(index_, round_, static_cast<double>(clock_.ns) / 1e9));
    };
    return time_turn(clock_, infer, limits);
  }
  std::vector<Tensor> outputs() override { return {}; }
  Closing close() override { return {{10.0 + round_, 1, 2, 3, 6.0 - round_}, 50.0 + round_}; }

 private:
  FakeClock& clock_;
  Cost cost_;
  std::size_t index_;
  int round_;
};

std::vector<Measurement> measure(std::size_t count, const Schedule& schedule, const Cost& cost,
                                 const Control& control = {}) {
  FakeClock clock;
  int round = -1;
  const auto play = [&](const std::vector<std::size_t>& cases, const Schedule& one,
                        const Control& part) {
    ++round;
    const auto make = [&](std::size_t i) {
      return std::make_unique<FakeCase>(clock, cost, cases[i], round);
    };
    return play_round(cases.size(), make, one, part);
  };
  return measure_in_rounds(count, play, schedule, control);
}

CaseResult case_of(const Measurement& measurement) {
  CaseResult item;
  add_timing(item, measurement, 0);
  return item;
}

std::optional<Ranking> rank_all(const std::vector<Measurement>& measurements) {
  std::vector<TimedCase> timed;
  for (const Measurement& measurement : measurements) {
    const Series series = series_of(measurement);
    timed.push_back({timed.size(), 0, series, log_ratios(series, series_of(measurements[0]))});
  }
  return rank(timed);
}

double two_ms(std::size_t, int, double) { return 2; }

TEST(Passes, EachSampleGetsItsOwnTimeInWholePassesAndTheFirstRunsLast) {
  FakeClock clock;
  std::size_t last = 0;
  const auto prepare = [&](std::size_t sample) {
    clock.spend_ms(0.5);
    return [&, sample] { clock.spend_ms(std::array{1, 2, 4}.at(last = sample)); };
  };
  const Turn turn = time_passes(clock, 3, prepare, {.length_ns = 15'000'000});
  EXPECT_EQ(turn.samples_ms, (std::vector<double>{1, 2, 4, 1, 2, 4}));
  EXPECT_EQ(last, 0U);
}

TEST(Turn, LeavesOutItsFirstInferenceAndThePauses) {
  FakeClock clock;
  int calls = 0;
  const Turn turn =
      time_turn(clock, [&] { clock.spend_ms(calls++ == 0 ? 9 : 2); }, {100'000'000, 33'000'000});
  EXPECT_EQ(turn.samples_ms, (std::vector{2.0, 2.0, 2.0}));
}

TEST(Turn, WaitsForACacheThatRefillsSlowly) {
  FakeClock clock;
  int calls = 0;
  const auto infer = [&] { clock.spend_ms(calls++ < 10 ? 1 : 0.5); };
  const Turn turn = time_turn(clock, infer, {.length_ns = 3'000'000, .settle_ns = 14'000'000});
  EXPECT_EQ(turn.samples_ms, (std::vector{0.5, 0.5, 0.5, 0.5}));
}

TEST(Turn, SpendsOnlyOneInferenceOfASlowModelOnSettling) {
  FakeClock clock;
  const Turn turn = time_turn(clock, [&] { clock.spend_ms(8); }, {15'000'000, 0, 1000, 14'000'000});
  EXPECT_EQ(turn.end_ns, 16'000'000);
}

TEST(Rounds, GiveEachStageItsSpreadAndAddThemUpRoundByRound) {
  const CaseResult item = case_of(measure(1, {.rounds = 3}, two_ms)[0]);
  EXPECT_THAT(item.stages_ms->load_model, testing::FieldsAre(10, 11, 12));
  EXPECT_THAT(item.stages_ms->unload, testing::Optional(testing::FieldsAre(4, 5, 6)));
  EXPECT_THAT(item.stages_ms->sum, testing::FieldsAre(22, 22, 22));
  EXPECT_EQ(item.peak_rss_mb, 52);
  EXPECT_FALSE(item.latency_ms);
}

TEST(Rounds, GiveAnIntervalFromSixOn) {
  EXPECT_FALSE(case_of(measure(1, {5, 1}, two_ms)[0]).latency_ms->ci95);
  EXPECT_EQ(case_of(measure(1, {6, 1}, two_ms)[0]).latency_ms->ci95, (Interval{2, 2}));
}

TEST(Rounds, KeepToTheBudgetAndGiveAllCasesAsManyTurns) {
  const auto measurements =
      measure(2, {10, 6}, [](std::size_t index, int, double) { return index == 0 ? 1 : 20; });
  double seconds = 0;
  for (const Measurement& measurement : measurements) {
    for (const Round& round : measurement.rounds) {
      EXPECT_EQ(round.turns.size(), measurements[0].rounds[0].turns.size());
      for (const Turn& turn : round.turns)
        seconds += static_cast<double>(turn.end_ns - turn.start_ns) / 1e9;
    }
  }
  EXPECT_NEAR(seconds, 6.275, 0.275);  // At most one more pair of turns, of 55 ms, in each round.
}

TEST(Rounds, GoOnWithoutACaseThatFails) {
  const auto measurements = measure(2, {6, 1}, [](std::size_t index, int round, double) {
    if (index == 0 && round == 2) fail("it broke");
    return 2;
  });
  EXPECT_EQ(measurements[0].failure->cause.text, "it broke");
  EXPECT_THAT(measurements[1].rounds, testing::SizeIs(6));
}

TEST(Rounds, KeepWhatWasFinishedWhenCancelled) {
  int reached = 0;
  const auto cost = [&](std::size_t, int round, double) { return reached = round, 2; };
  EXPECT_THAT(measure(1, {10, 1}, cost, {.cancelled = [&] { return reached == 3; }})[0].rounds,
              testing::SizeIs(4));
}

TEST(Rounds, MarkASeriesThatSteps) {
  const auto cost = [](std::size_t, int, double now_s) { return now_s < 3 ? 5 : 38; };
  EXPECT_TRUE(case_of(measure(1, {10, 6}, cost)[0]).latency_ms->unstable);
  EXPECT_FALSE(case_of(measure(1, {10, 6}, two_ms)[0]).latency_ms->unstable);
}

// Case 1 takes 1.1 times as long, and each process has a level of its own.
std::vector<Measurement> resolve(double percent, double time_s, std::mt19937_64& random) {
  std::normal_distribution<double> normal;
  const Resolving resolving = plan_resolving(percent, {.rounds = 10, .warm_s = time_s}, 2);
  const auto batch = [&] {
    std::array<double, 20> levels{};
    for (double& level : levels) level = std::exp(0.01 * normal(random));
    return measure(2, resolving.batch, [&](std::size_t index, int round, double) {
      return (index == 0 ? 20 : 22) * levels.at(index * 10 + round);
    });
  };
  std::vector<Measurement> all = batch();
  for (int i = 1; i < resolving.batches.most && resolving.batches.wants_more(all); ++i)
    append_batch(all, batch());
  return all;
}

Estimate ratio_of(const std::vector<Measurement>& both) {
  return ratio_from(log_ratios(series_of(both[1]), series_of(both[0])), Looks::many);
}

TEST(Resolve, StopsAtTheWidthAndItsIntervalsKeepTheir95Percent) {
  std::mt19937_64 random(1);
  int misses = 0;
  constexpr int trials = 300;
  for (int trial = 0; trial < trials; ++trial) {
    const std::vector<Measurement> both = resolve(1, 200, random);
    const auto [ratio, interval] = ratio_of(both);
    ASSERT_LE(std::max(interval->back() / ratio - 1, 1 - interval->front() / ratio), 0.01);
    ASSERT_LT(both[0].rounds.size(), 200U);
    misses += interval->front() > 1.1 || interval->back() < 1.1 ? 1 : 0;
  }
  EXPECT_LE(misses, trials / 20);
}

TEST(Resolve, StopsWhenTheTimeIsUsedUp) {
  std::mt19937_64 random(1);
  const std::vector<Measurement> both = resolve(0.01, 20, random);
  double seconds = 0;
  for (const Measurement& one : both) {
    for (const Round& round : one.rounds) {
      for (const Turn& turn : round.turns)
        seconds += static_cast<double>(turn.end_ns - turn.start_ns) / 1e9;
    }
  }
  EXPECT_NEAR(seconds, 21.3, 1.3);  // At most one batch more, of ten rounds of 0.26 s.
  const auto [ratio, interval] = ratio_of(both);
  EXPECT_FALSE(is_resolved(ratio, interval, 0.01));
}

// The machine swings by 30% within seconds, each process has a level of its own, and some runs
// spike.
TEST(Ratio, IsRightAndItsIntervalHonestOnADriftingMachine) {
  std::mt19937_64 random(1);
  std::normal_distribution<double> normal;
  int misses = 0;
  double squares = 0;
  constexpr int trials = 100;
  for (int trial = 0; trial < trials; ++trial) {
    std::array<double, 20> levels{};
    for (double& level : levels) level = 1 + 0.005 * normal(random);
    const auto cost = [&](std::size_t index, int round, double now_s) {
      const double spike = random() % 50 == 0 ? 4 : 1;
      return (index == 0 ? 3 : 3.3) * levels.at(index * 10 + round) * spike *
             (1 + 0.3 * std::sin(2 * now_s + trial)) * (1 + 0.01 * normal(random));
    };
    const auto measured = measure(2, {10, 6, 0, random()}, cost);
    const Relative relative =
        relative_of(log_ratios(series_of(measured[1]), series_of(measured[0])));
    squares += std::pow(relative.ratio / 1.1 - 1, 2);
    misses += relative.ci95->front() > 1.1 || relative.ci95->back() < 1.1 ? 1 : 0;
  }
  EXPECT_LT(std::sqrt(squares / trials), 0.01);
  EXPECT_LE(misses, 5);
}

TEST(Ranking, NamesTheFastestAndThoseThatCannotBeToldFromIt) {
  const auto cost = [](std::size_t index, int round, double) {
    return std::array{4.0, 2.0, round % 3 == 0 ? 1.9 : 2.1, 3.0}.at(index);
  };
  const Ranking ranking = *rank_all(measure(4, {10, 4}, cost));
  EXPECT_EQ(ranking.fastest, 1U);
  EXPECT_EQ(ranking.tied, std::vector<std::size_t>{2});
  EXPECT_NEAR(ranking.lead->ratio, 1.05, 1e-9);
  EXPECT_THAT(rank_all(measure(4, {5, 4}, cost))->tied, testing::SizeIs(3));
}

}  // namespace
}  // namespace nngauge
