#include "jobs/profiler.h"

#include <numeric>
#include <set>

#include "base/text.h"
#include "profile/import.h"

namespace nngauge {
namespace {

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

}  // namespace

Profile profile_from(const LoadSettings& settings, const Round& plain, const Round& observed) {
  const Remarks& remarks = observed.closing.remarks;
  const auto effect = remarks.effects.find("device");
  const std::string device = effect != remarks.effects.end() ? effect->second : "unknown";

  const std::vector<OperatorEvent> events = warm_events(observed);
  Profile profile = summarise(events, device);
  if (const os::TempDir capture;
      events.empty() && !write_files(observed.closing.files, "profile", capture.path()).empty()) {
    profile = import_profile(capture.path());
    profile.device = device;
    add_totals(profile);
  }
  if (profile.operators.empty() && !profile.inference) {
    fail("{} reported no operator times on the {}. {}", settings.backend, device,
         join(remarks.notes, "; "));
  }
  profile.model = settings.model;
  profile.backend = settings.backend;
  profile.unprofiled_us = mean_us(plain);
  for (const std::string& note : remarks.notes) add_once(profile.notes, note);
  return profile;
}

}  // namespace nngauge
