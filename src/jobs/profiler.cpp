#include "jobs/profiler.h"

#include <numeric>

#include "base/text.h"
#include "profile/import.h"

namespace nngauge {
namespace {

constexpr TurnLimits turn_limits{.length_ns = 40'000'000, .max_samples = 25};
// Every execution of every operator is kept until the end.
constexpr std::size_t enough_runs = 400;

}  // namespace

Profiler::Profiler(const LoadSettings& settings, const Feed& feed, const Isolation& isolation,
                   const Control& control)
    : settings_(settings),
      notes_(feed.notes),
      plain_({settings, feed.tensors}, isolation, control),
      observed_({settings, feed.tensors, NNG_OBSERVE_OPERATORS}, isolation, control) {
  plain_.start();
  observed_.start();
}

void Profiler::take_turns() {
  const Turn plain = plain_.take_turn(turn_limits);
  plain_ms_.insert(plain_ms_.end(), plain.samples_ms.begin(), plain.samples_ms.end());
  const std::size_t samples = observed_.take_turn(turn_limits).samples_ms.size();
  ++runs_;  // A turn's first inference is not counted.
  for (std::size_t i = 0; i < samples; ++i) counted_.insert(runs_++);
}

bool Profiler::has_enough() const { return counted_.size() >= enough_runs; }

Profile Profiler::finish() {
  plain_.close();
  const Remarks remarks = observed_.close().remarks;
  const auto effect = remarks.effects.find("device");
  const std::string device = effect != remarks.effects.end() ? effect->second : "unknown";

  std::vector<OperatorEvent> events = observed_.operators();
  std::erase_if(events, [&](const OperatorEvent& event) { return !counted_.contains(event.run); });
  Profile profile = summarise(events, device);
  for (const Artifact& artifact : remarks.artifacts) {
    if (artifact.kind != "profile" || !events.empty()) continue;
    profile = import_profile(artifact.path);
    profile.device = device;
    add_totals(profile);
    break;
  }
  if (profile.operators.empty() && !profile.inference) {
    fail("{} reported no operator times on the {}. {}", settings_.backend, device,
         join(remarks.notes, "; "));
  }
  profile.model = settings_.model;
  profile.backend = settings_.backend;
  // A mean, as the operators' times are.
  profile.unprofiled_us = std::accumulate(plain_ms_.begin(), plain_ms_.end(), 0.0) * 1000 /
                          static_cast<double>(plain_ms_.size());
  for (const std::string& note : notes_) add_once(profile.notes, note);
  for (const std::string& note : remarks.notes) add_once(profile.notes, note);
  return profile;
}

}  // namespace nngauge
