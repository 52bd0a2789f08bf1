#include "benchmark/machine_load.h"

#include <cmath>

#include "base/codes.h"

namespace nngauge {

Notes MachineLoad::notes(const std::vector<Case>& cases, const Conditions& conditions) const {
  Notes notes;
  const auto after = os::cpu_times();
  // The kernel counts in coarse ticks, so a short run tells nothing.
  if (conditions.site.remote == nullptr && before_ && after && after->all_s - before_->all_s > 2) {
    const double share = (after->others_s - before_->others_s) / (after->all_s - before_->all_s);
    if (share > 0.2) notes.push_back({Code::busy_machine, {{"percent", std::lround(share * 100)}}});
  }
  int most = 1;
  for (const Case& one : cases) most = std::max(most, one.settings.threads);
  if (const int cores = core_count(conditions); most > cores)
    notes.push_back({Code::threads_exceed_cores, {{"threads", most}, {"cores", cores}}});
  return notes;
}

}  // namespace nngauge
