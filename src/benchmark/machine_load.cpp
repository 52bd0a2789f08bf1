#include "benchmark/machine_load.h"

#include <cmath>

#include "base/codes.h"
#include "measure/executor.h"
#include "models/runtimes.h"

namespace nngauge {

Notes MachineLoad::notes(const Run& run, const Conditions& conditions) const {
  int most = 1;
  for (const CaseResult& item : run.cases) most = std::max(most, item.threads);
  return notes(most, conditions);
}

Notes MachineLoad::notes(int threads, const Conditions& conditions) const {
  Notes notes;
  if (is_emulated(conditions.site)) return notes;
  const auto after = os::cpu_times();
  // The kernel counts in coarse ticks, so a short run tells nothing.
  if (conditions.site.remote == nullptr && before_ && after && after->all_s - before_->all_s > 2) {
    const double share = (after->others_s - before_->others_s) / (after->all_s - before_->all_s);
    if (share > 0.2) notes.push_back({Code::busy_machine, {{"percent", std::lround(share * 100)}}});
  }
  if (const int cores = core_count(conditions); threads > cores)
    notes.push_back({Code::threads_exceed_cores, {{"threads", threads}, {"cores", cores}}});
  return notes;
}

}  // namespace nngauge
