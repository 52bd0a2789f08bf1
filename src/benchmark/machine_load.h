// Notices when the machine cannot give the cases the CPU that they ask for.
#pragma once

#include "measure/conditions.h"
#include "os/machine.h"
#include "result/run.h"

namespace nngauge {

// It watches from its construction on.
class MachineLoad {
 public:
  // `threads` is the most that a case had.
  [[nodiscard]] Notes notes(int threads, const Conditions& conditions) const;
  [[nodiscard]] Notes notes(const Run& run, const Conditions& conditions) const;

 private:
  std::optional<os::CpuTimes> before_ = os::cpu_times();
};

}  // namespace nngauge
