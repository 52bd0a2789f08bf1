#pragma once

#include "result/result.h"

namespace nngauge {

// Opens a saved Result. One that was written before Results had a conclusion gets it here.
Result read_result(const std::string& file);

}  // namespace nngauge
