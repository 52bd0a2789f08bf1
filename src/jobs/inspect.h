#pragma once

#include "measure/runner.h"
#include "result/inspection.h"

namespace nngauge {

// A damaged file is a UserError, and a runtime that is needed and missing is a ModelFailure.
Inspection inspect_model(const std::string& path, const Isolation& isolation,
                         const Control& control);

}  // namespace nngauge
