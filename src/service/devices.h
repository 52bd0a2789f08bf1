// --on: the same job on each of the devices, at the same time.
#pragma once

#include "service/request.h"

namespace nngauge {

using JobFunction = std::function<Result(const Request&, const Site&, const Control&)>;

// For one device its own Result; for several, one that holds them. A device that is lost keeps what
// was finished. If none has anything to show, that is a ModelFailure.
Result run_on_devices(const Request& request, const JobFunction& job, const Control& control);

}  // namespace nngauge
