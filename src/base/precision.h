// Precision means four different things here, and each has a type of its own.
#pragma once

#include <array>
#include <cstdint>

#include "base/enum.h"

namespace nngauge {

// What --precision asks a runtime for.
enum class Precision : std::uint8_t { fp32, fp16 };
constexpr auto enum_names(Precision) { return std::array{"fp32", "fp16"}; }

// What the runtime says that it computed in.
enum class Arithmetic : std::uint8_t { fp32, fp16, unknown };
constexpr auto enum_names(Arithmetic) { return std::array{"fp32", "fp16", "unknown"}; }

// How a file stores its weights, from the finest to the coarsest.
enum class Storage : std::uint8_t { fp32, fp16, int8 };
constexpr auto enum_names(Storage) { return std::array{"fp32", "fp16", "int8"}; }

// Which row of limits judges an output, from the tightest to the loosest.
enum class LimitRow : std::uint8_t { fp32, fp16, int8 };
constexpr auto enum_names(LimitRow) { return std::array{"fp32", "fp16", "int8"}; }

}  // namespace nngauge
