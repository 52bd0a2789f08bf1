#pragma once

#include <array>
#include <cstdint>

#include "base/enum.h"

namespace nngauge {

// From the best to the worst. `unproven`: nothing was found wrong, but what ran is no evidence.
enum class Verdict : std::uint8_t { pass, unproven, fail };
constexpr auto enum_names(Verdict) { return std::array{"pass", "unproven", "fail"}; }

}  // namespace nngauge
