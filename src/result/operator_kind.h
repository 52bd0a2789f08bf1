// One set of names for what operators do, so that runtimes can be compared.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/enum.h"

namespace nngauge {

enum class OperatorKind : std::uint8_t {
  convolution,
  depthwise_convolution,
  transposed_convolution,
  matrix_multiplication,
  attention,
  recurrent,
  pooling,
  normalisation,
  activation,
  softmax,
  elementwise,
  reduction,
  resize,
  data_movement,  // Reshaping, joining, slicing, padding, transposing, gathering.
  conversion,     // Of type, quantisation, or a runtime's inner layout.
  other
};
constexpr auto enum_names(OperatorKind) {
  return std::array{"convolution",
                    "depthwise convolution",
                    "transposed convolution",
                    "matrix multiplication",
                    "attention",
                    "recurrent",
                    "pooling",
                    "normalisation",
                    "activation",
                    "softmax",
                    "elementwise",
                    "reduction",
                    "resize",
                    "data movement",
                    "conversion",
                    "other"};
}

}  // namespace nngauge
