#pragma once

#include "result/result.h"

namespace nngauge::remote {

// What hdc and adb list, as far as they are on the PATH and answer.
std::vector<Attached> list_attached();

}  // namespace nngauge::remote
