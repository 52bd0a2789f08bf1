#pragma once

#include <cstdint>

#include "base/enum.h"

namespace nngauge {

// From the finest to the coarsest.
enum class Precision : std::uint8_t { fp32, fp16, int8 };
constexpr auto enum_names(Precision) { return std::array{"fp32", "fp16", "int8"}; }

}  // namespace nngauge
