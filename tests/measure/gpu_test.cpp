// Turns on a GPU that clocks down, on a clock that the test moves.
#include <gmock/gmock.h>

#include "base/codes.h"
#include "benchmark/timing.h"
#include "fake_clock.h"
#include "measure/rounds.h"

namespace nngauge {
namespace {

// An inference takes 1 ms, or 3 ms until the GPU has been busy for so long since it last idled.
struct Governor {
  double first_ramp_ms = 0;
  double later_ramp_ms = 0;
};

class ClockedCase : public LoadedCase {
 public:
  ClockedCase(FakeClock& clock, std::optional<Governor> gpu) : clock_(clock), gpu_(gpu) {}

  void start() override {}
  [[nodiscard]] bool is_on_gpu() const override { return gpu_.has_value(); }
  Turn take_turn(const TurnLimits& limits) override {
    return time_turn(clock_, [this] { infer(); }, limits);
  }
  std::vector<Tensor> outputs() override { return {}; }
  Closing close() override { return {}; }

 private:
  void infer() {
    if (!gpu_) return clock_.spend_ms(2);
    if (!last_ns_ || clock_.ns - *last_ns_ > 5'000'000)
      ramp_left_ms_ = last_ns_ ? gpu_->later_ramp_ms : gpu_->first_ramp_ms;
    const double ms = ramp_left_ms_ > 0 ? 3 : 1;
    ramp_left_ms_ -= ms;
    clock_.spend_ms(ms);
    last_ns_ = clock_.ns;
  }

  FakeClock& clock_;
  std::optional<Governor> gpu_;
  std::optional<std::int64_t> last_ns_;
  double ramp_left_ms_ = 0;
};

CaseResult beside_a_cpu_case(const Governor& governor, double pause_ms = 0) {
  FakeClock clock;
  const auto play = [&](const auto& cases, const Schedule& one, const Control& control) {
    const auto make = [&](std::size_t i) {
      return std::make_unique<ClockedCase>(clock, i == 0 ? std::optional(governor) : std::nullopt);
    };
    return play_round(cases.size(), make, one, control);
  };
  CaseResult item;
  add_timing(item, measure_in_rounds(2, play, {10, 40, pause_ms}, {})[0], 0);
  return item;
}

TEST(GpuTurns, AreNotChargedForClockingUp) {
  const CaseResult item = beside_a_cpu_case({200, 200});
  EXPECT_DOUBLE_EQ(item.latency_ms->max, 1);
  EXPECT_THAT(item.notes, testing::IsEmpty());
}

TEST(GpuTurns, ThatNeverReachTheClockOfAnUnbrokenRunAreReported) {
  const CaseResult item = beside_a_cpu_case({0, 1e6});
  ASSERT_THAT(item.notes, testing::SizeIs(1));
  EXPECT_TRUE(item.notes[0].is(Code::gpu_clocks_down));
  EXPECT_THAT(item.notes[0].text, testing::HasSubstr("200%"));
}

TEST(GpuTurns, WithPausesMeetTheClockThatAnAppWould) {
  EXPECT_DOUBLE_EQ(beside_a_cpu_case({200, 200}, 30).latency_ms->median, 3);
}

}  // namespace
}  // namespace nngauge
