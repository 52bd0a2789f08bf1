// Lists the runtimes, converters and devices that are here.
#pragma once

#include "base/control.h"
#include "measure/conditions.h"
#include "result/result.h"

namespace nngauge {

struct DoctorSettings {
  bool no_self_test = false;
};

Result run_job(const DoctorSettings& settings, const Conditions& conditions,
               const Control& control);

}  // namespace nngauge
