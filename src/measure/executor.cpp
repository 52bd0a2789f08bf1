#include "measure/executor.h"

#include <thread>

#include "base/codes.h"
#include "os/clock.h"
#include "os/threads.h"

namespace nngauge {
namespace {

void cool_down(const Conditions& conditions, const Control& control) {
  if (!conditions.cool_to_c) return;
  const double limit_s = cooling_patience * conditions.timeout_s;
  const std::int64_t start_ns = os::now_ns();
  while (!control.cancelled()) {
    const auto degrees = os::read_sensors().temperature_c;
    if (degrees && *degrees <= *conditions.cool_to_c) return;
    if (os::seconds_since(start_ns) > limit_s) {
      fail(Code::not_cool, {{"celsius", fmt::format("{:g}", *conditions.cool_to_c)},
                            {"seconds", fmt::format("{:.3g}", limit_s)}});
    }
    if (degrees) control.progress(0, fmt::format("cooling down from {:.0f} °C", *degrees));
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
}

class ThisMachine : public Executor {
 public:
  os::Machine machine() override { return os::this_machine(); }
  [[nodiscard]] bool is_one_process() const override { return false; }

  RuntimeInfo probe(const std::string& backend, Probing probing, const Conditions& conditions,
                    const Control& control) override {
    // So a journal tells a GPU's driver that crashed from a runtime that did.
    const Device device = probing == Probing::adapters ? Device::gpu : Device::cpu;
    return Runner({{backend, backend, device}}, conditions, control).probe(probing);
  }

  ModelInfo describe(const LoadSettings& settings, const Conditions& conditions,
                     const Control& control) override {
    return Runner({settings}, conditions, control).describe();
  }

  std::vector<Measurement> play(const Plan& plan, const Control& control) override {
    const std::int64_t start_ns = os::now_ns();
    std::optional<os::Pinning> pinning;
    try {
      cool_down(plan.conditions, control);
      pinning.emplace(plan.conditions.cores);
    } catch (const UserError& error) {
      return {plan.cases.size(), Measurement{.failure = failure_of(error)}};
    }
    const auto make_runner = [&](std::size_t index) {
      return std::make_unique<Runner>(plan.cases[index], plan.conditions, control);
    };
    auto played = play_round(plan.cases.size(), make_runner, plan.schedule, control);
    shift_turns(played, -start_ns);
    return played;
  }

  std::unique_ptr<Sequence> start_sequence(SequencePlan plan, const Control& control) override {
    return local_sequence(std::move(plan), control);
  }
};

}  // namespace

void refuse_under_emulation(std::string_view what, const Site& site) {
  if (!is_emulated(site)) return;
  fail("{} needs a real device: --on arm gives verdicts, and no time or memory figure.", what);
}

Executor& executor_of(const Site& site) {
  static ThisMachine here;
  return site.remote != nullptr ? *site.remote : here;
}

}  // namespace nngauge
