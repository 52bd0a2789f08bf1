#pragma once

#include "result/case.h"

namespace nngauge {

// The lines of C or C++ with which an app gets what this case ran with; see each backend's
// settings.
std::vector<std::string> recipe_for(const Case& item);

}  // namespace nngauge
