// Opens saved Results, to be shown again.
#pragma once

#include "base/control.h"
#include "measure/conditions.h"
#include "result/result.h"

namespace nngauge {

struct ReportSettings {
  std::vector<std::string> files;
};

// One saved Result comes back as it is. Several stand side by side in a new one.
Result run_job(const ReportSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
