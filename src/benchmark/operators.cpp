#include "benchmark/operators.h"

#include <numeric>
#include <set>

#include "base/text.h"
#include "measure/plan.h"
#include "profile/import.h"
#include "result/gpu.h"

namespace nngauge {
namespace {

constexpr std::size_t max_profiled_group = 5;

// Every execution of every operator is kept until the end, so a turn has few runs. With no time to
// settle, exactly one run of each turn is uncounted, which warm_events relies on.
constexpr Pace profiling_pace{
    .turn_ns = 40'000'000, .turn_samples = 25, .enough_samples = 400, .settle_ns = 0, .long_ns = 0};

// Neither the cold run nor the first of a turn is counted.
std::vector<OperatorEvent> warm_events(const Round& round) {
  std::set<int> counted;
  int run = 1;
  for (const Turn& turn : round.turns) {
    ++run;
    for (std::size_t i = 0; i < turn.samples_ms.size(); ++i) counted.insert(run++);
  }
  std::vector<OperatorEvent> events = round.closing.operators;
  std::erase_if(events, [&](const OperatorEvent& event) { return !counted.contains(event.run); });
  return events;
}

// A mean, as the operators' times are.
double mean_us(const Round& round) {
  double sum_ms = 0;
  std::size_t count = 0;
  for (const Turn& turn : round.turns) {
    sum_ms = std::accumulate(turn.samples_ms.begin(), turn.samples_ms.end(), sum_ms);
    count += turn.samples_ms.size();
  }
  return sum_ms * 1000 / static_cast<double>(count);
}

Profile profile_from(const LoadSettings& settings, const Round& plain, const Round& observed) {
  const Remarks& remarks = observed.closing.remarks;
  const UsedDevice device = remarks.effects.device().value_or(UsedDevice::unknown());

  std::vector<OperatorEvent> events = warm_events(observed);
  for (OperatorEvent& event : events) {
    if (device.has_gpu() && event.device.empty()) event.device = name_of(Device::gpu);
  }
  Profile profile = summarise(events, device);
  if (const os::TempDir capture;
      events.empty() && !write_files(observed.closing.files, "profile", capture.path()).empty()) {
    profile = import_profiles(capture.path()).back();  // This session ran last.
    profile.device = device;
    add_totals(profile);
  }
  if (profile.operators.empty() && !profile.inference) {
    if (const auto& warning = observed.closing.unload_warning)
      fail("{} gives operator times only when the model is unloaded. {}", settings.backend,
           warning->text);
    fail("{} reported no operator times on the {}. {}", settings.backend, device.name(),
         join(remarks.notes, "; "));
  }
  profile.model = settings.model;
  profile.backend = settings.backend;
  profile.unprofiled_us = mean_us(plain);
  add_all(profile.notes, gpu_notes(remarks.effects));
  add_all(profile.notes, remarks.notes);
  return profile;
}

Profiled outcome_of(const Case& one, const Notes& fed, std::span<const Measurement, 2> both) {
  for (const Measurement& measurement : both) {
    if (measurement.failure) raise(*measurement.failure);
    if (measurement.rounds.empty() || measurement.rounds[0].turns.empty()) return {};
  }
  Profile profile = profile_from(one.settings, both[0].rounds[0], both[1].rounds[0]);
  add_all(profile.notes, std::exchange(profile.notes, fed));
  for (const Measurement& measurement : both) add_all(profile.notes, measurement.notes);
  return profile;
}

// A UserError in the step becomes the outcome.
void unless_failed(Profiled& outcome, const std::function<void()>& step) {
  try {
    step();
  } catch (const UserError& error) {
    outcome = error.message();
  }
}

}  // namespace

std::vector<Profiled> time_operators(const std::vector<Case>& cases, double time_s, Inputs& inputs,
                                     Runtimes& runtimes, const Conditions& conditions,
                                     const Control& control) {
  std::vector<Profiled> outcomes(cases.size());
  const auto count = static_cast<double>(cases.size());
  // The models take turns too, so that they all meet the same machine.
  for (std::size_t first = 0; first < cases.size() && !control.cancelled();
       first += max_profiled_group) {
    const std::size_t end = std::min(first + max_profiled_group, cases.size());
    const double share = static_cast<double>(end - first) / count;
    const double warm_s = std::max(time_s * share, 1e-9);
    Plan plan{{},
              {.rounds = 1, .warm_s = warm_s, .pace = profiling_pace, .keeps_outputs = false},
              conditions};
    std::vector<std::pair<std::size_t, Notes>> fed;
    for (std::size_t i = first; i < end; ++i) {
      unless_failed(outcomes[i], [&] {
        runtimes.require(cases[i].model->format, cases[i].settings.device);
        const Feed feed = inputs.feed(*cases[i].model);
        plan.cases.push_back({cases[i].settings, feed.tensors});
        plan.cases.push_back({cases[i].settings, feed.tensors, NNG_OBSERVE_OPERATORS});
        fed.emplace_back(i, feed.notes);
      });
    }
    const auto measured = execute(plan, control.part(static_cast<double>(first) / count, share));
    for (std::size_t k = 0; k < fed.size(); ++k) {
      Profiled& outcome = outcomes[fed[k].first];
      unless_failed(outcome, [&] {
        outcome = outcome_of(cases[fed[k].first], fed[k].second,
                             std::span(measured).subspan(2 * k).first<2>());
      });
    }
  }
  return outcomes;
}

}  // namespace nngauge
