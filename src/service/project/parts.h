#pragma once

#include "service/request.h"

namespace nngauge {

// Runs the request's job; or, with a project, that of each part, and joins their Results.
Result run_parts(const Request& request, const Site& site, const Control& control);

}  // namespace nngauge
