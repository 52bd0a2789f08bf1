// What an ONNX model can be converted to.
#pragma once

#include <array>
#include <cstdint>

#include "base/enum.h"

namespace nngauge {

enum class Target : std::uint8_t { mnn, ncnn, tflite, ms, om, onnx };
constexpr auto enum_names(Target) {
  return std::array{"mnn", "ncnn", "tflite", "ms", "om", "onnx"};
}

// What --variants asks a converter for.
enum class Variant : std::uint8_t {
  fp32,
  fp16,
  int8,
  int8_dynamic,
  int8_weights,
  int8_mixed,
  fp16_mixed
};
constexpr auto enum_names(Variant) {
  return std::array{"fp32",         "fp16",       "int8",      "int8-dynamic",
                    "int8-weights", "int8-mixed", "fp16-mixed"};
}

}  // namespace nngauge
