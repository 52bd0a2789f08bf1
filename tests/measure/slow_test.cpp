// The plan for cases as slow as a Kirin NPU's, on a clock that the test moves.
#include <gmock/gmock.h>

#include "base/codes.h"
#include "benchmark/timing.h"
#include "fake_clock.h"
#include "measure/round_count.h"

namespace nngauge {
namespace {
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

struct Costs {
  double load_s = 0.01;
  double run_s = 0.002;
  std::optional<double> cached_load_s;
  std::optional<double> second_run_s;
  std::uint64_t left_bytes = 0;
};

class SlowCase : public LoadedCase {
 public:
  SlowCase(FakeClock& clock, const Costs& costs, bool is_first) : clock_(clock), costs_(costs) {
    const double load_s = is_first ? costs.load_s : costs.cached_load_s.value_or(costs.load_s);
    closing_.stages = {.load_model_ms = 1000 * load_s, .run_model_ms = 1000 * costs.run_s};
    closing_.left_bytes = costs.left_bytes;
    if (costs.cached_load_s)
      closing_.remarks.effects.reported["cache"] = is_first ? "built" : "loaded";
  }

  void start() override { clock_.spend_ms(closing_.stages.sum_ms()); }
  [[nodiscard]] StageTimes stages() const override { return closing_.stages; }
  Turn take_turn(const TurnLimits& limits) override {
    const auto infer = [&] {
      clock_.spend_ms(1000 * std::exchange(costs_.second_run_s, {}).value_or(costs_.run_s));
    };
    return time_turn(clock_, infer, limits);
  }
  std::vector<Tensor> outputs() override { return {}; }
  Closing close() override { return closing_; }

 private:
  FakeClock& clock_;
  Costs costs_;
  Closing closing_;
};

class SlowCases : public testing::Test {
 protected:
  std::vector<CaseResult> run(const std::vector<Costs>& costs,
                              const Schedule& schedule = {.warm_s = 3, .least_rounds = 1}) {
    clock_ = {};
    bool is_first = true;
    const auto play = [&](const std::vector<std::size_t>& cases, const Schedule& one,
                          const Control& part) {
      const auto make = [&, first = std::exchange(is_first, false)](std::size_t i) {
        return std::make_unique<SlowCase>(clock_, costs[cases[i]], first);
      };
      return play_round(cases.size(), make, one, part);
    };
    const Control control{.announce = [&](const std::string& text) {
      said_.push_back(fmt::format("at {:.0f} s: {}", now_s(), text));
    }};
    std::vector<CaseResult> results;
    for (const Measurement& one : measure_in_rounds(costs.size(), play, schedule, control)) {
      add_effects(results.emplace_back(), one);
      add_timing(results.back(), one, 0);
    }
    return results;
  }

  [[nodiscard]] double now_s() const { return static_cast<double>(clock_.ns) / 1e9; }

  static double warm_s(const CaseResult& item) {
    return item.latency_ms->mean * static_cast<double>(item.latency_ms->count) / 1000;
  }

  FakeClock clock_;
  std::vector<std::string> said_;
};

TEST_F(SlowCases, AQuickCaseHasTenRoundsAndNothingIsSaid) {
  const CaseResult item = run({{.load_s = 1}})[0];
  EXPECT_EQ(item.rounds, 10);
  EXPECT_THAT(item.notes, IsEmpty());
  EXPECT_THAT(said_, IsEmpty());
}

TEST_F(SlowCases, LoadsOfSomeSecondsKeepTheSixRoundsOfAnInterval) {
  for (const double load_s : {4.6, 6.0, 12.5}) {
    const CaseResult item = run({{.load_s = load_s}})[0];
    EXPECT_EQ(item.rounds, 6);
    EXPECT_TRUE(item.latency_ms->ci95);
    ASSERT_THAT(item.notes, SizeIs(1));
    EXPECT_THAT(item.notes[0].text, HasSubstr("6 of the usual 10 rounds"));
  }
}

TEST_F(SlowCases, LoadsOfHalfAMinuteGetThreeRoundsAnEstimateAndNoInterval) {
  const CaseResult item = run({{.load_s = 27.8}})[0];
  EXPECT_EQ(item.rounds, 3);
  EXPECT_FALSE(item.latency_ms->ci95);
  EXPECT_TRUE(item.notes.back().is(Code::no_interval));
  // Two more loads, and nine tenths of the warm time: 58.3 s.
  EXPECT_THAT(said_, ElementsAre(HasSubstr("at 28 s: measuring will take about 60 s more")));
  EXPECT_NEAR(now_s(), 3 * 27.8 + 3, 0.2);
}

TEST_F(SlowCases, AnInferenceOfMinutesRunsOnceColdAndOnceWarm) {
  const CaseResult item = run({{.load_s = 4, .run_s = 133}})[0];
  EXPECT_EQ(item.latency_ms->median, 133'000);
  EXPECT_EQ(now_s(), 4 + 2 * 133);
  EXPECT_THAT(said_, ElementsAre("at 137 s: a first inference took 133 s, so this round may take "
                                 "2 min more"));
}

TEST_F(SlowCases, ALateSetUpIsNotTakenForALongInference) {
  EXPECT_EQ(run({{.second_run_s = 20}})[0].latency_ms->max, 2);
}

TEST_F(SlowCases, AQuickCaseKeepsItsRoundsBesideASlowOne) {
  const auto both = run({{.load_s = 27.8, .run_s = 0.001}, {}});
  EXPECT_EQ(both[0].rounds, 3);
  EXPECT_EQ(both[1].rounds, 10);
  EXPECT_TRUE(both[1].latency_ms->ci95);
  const Relative relative = relative_between(both[1], both[0]);
  EXPECT_DOUBLE_EQ(relative.ratio, 2);
  EXPECT_FALSE(relative.ci95);
}

TEST_F(SlowCases, StatedRoundsHoldAndStillGetAnEstimate) {
  const CaseResult item = run({{.load_s = 27.8}}, {.rounds = 10, .warm_s = 3})[0];
  EXPECT_EQ(item.rounds, 10);
  EXPECT_THAT(item.notes, IsEmpty());
  EXPECT_THAT(said_, ElementsAre(HasSubstr("about 4 min more")));
}

TEST_F(SlowCases, AStatedTimeIsSpentHoweverFewTheRounds) {
  const Schedule schedule{.warm_s = 600, .least_rounds = 1};
  for (const Costs& costs :
       {Costs{.load_s = 100, .run_s = 6}, Costs{.load_s = 100, .run_s = 6, .cached_load_s = 95},
        Costs{.load_s = 100, .run_s = 6, .cached_load_s = 1}}) {
    const CaseResult item = run({costs}, schedule)[0];
    // Each round may end with one inference too many.
    EXPECT_GE(warm_s(item), 599.9);
    EXPECT_LE(warm_s(item), 600 + 6 * item.rounds);
  }
}

TEST_F(SlowCases, ACacheIsJudgedByItsLaterLoads) {
  const CaseResult item = run({{.load_s = 100, .cached_load_s = 0.2}})[0];
  EXPECT_EQ(item.rounds, 10);
  EXPECT_DOUBLE_EQ(*item.cached_load_ms, 200);
  EXPECT_THAT(said_, IsEmpty());
}

TEST_F(SlowCases, ModelsThatStayInTheProcessDoNotFillItsMemory) {
  const CaseResult item = run({{.left_bytes = 150 << 20}})[0];
  EXPECT_EQ(item.rounds, 3);
  EXPECT_THAT(item.notes[0].text, HasSubstr("memory"));
}

TEST_F(SlowCases, TheLeastRoundsHold) {
  EXPECT_EQ(run({{.run_s = 133}}, {.warm_s = 3, .least_rounds = 6})[0].rounds, 6);
}

TEST(SlowBase, DoesNotDecideTheOrderOfCasesThatHaveMoreRounds) {
  const Series base{{{1000.0}}};
  Series lucky(10, Series::value_type{{3.0}});
  lucky[0][0][0] = 1;
  const Series steady(10, Series::value_type{{2.0}});
  std::vector<TimedCase> timed;
  for (const Series& series : {base, lucky, steady})
    timed.push_back({timed.size(), 0, series, log_ratios(series, base)});
  const Ranking ranking = *rank(timed);
  EXPECT_EQ(ranking.fastest, 2U);
  EXPECT_THAT(ranking.tied, ElementsAre(0));  // One round gives the base no interval.
}

}  // namespace
}  // namespace nngauge
