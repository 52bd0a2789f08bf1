// Notices when the machine cannot give the cases the CPU that they ask for.
#pragma once

#include "models/case.h"
#include "os/machine.h"

namespace nngauge {

// It watches from its construction on.
class MachineLoad {
 public:
  [[nodiscard]] Notes notes(const std::vector<Case>& cases, const Conditions& conditions) const;

 private:
  std::optional<os::CpuTimes> before_ = os::cpu_times();
};

}  // namespace nngauge
