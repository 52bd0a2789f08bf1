// What an ONNX model can be converted to.
#pragma once

#include <fmt/core.h>

#include <string>

#include "base/precision.h"

namespace nngauge {

enum class Target : std::uint8_t { mnn, ncnn, tflite, ms, om, onnx };
constexpr auto enum_names(Target) {
  return std::array{"mnn", "ncnn", "tflite", "ms", "om", "onnx"};
}

struct TargetInfo {
  const char* tool;
  const char* extension;
  Precision coarsest;  // It has this variant and all finer ones.
  bool keeps_open_sizes;
};

constexpr TargetInfo info_of(Target target) {
  constexpr std::array<TargetInfo, enum_names(Target{}).size()> all{{
      {"mnn", ".mnn", Precision::int8, true},
      {"pnnx", ".ncnn.param", Precision::fp16, false},
      {"onnx2tf", ".tflite", Precision::fp16, false},
      {"nngauge-ms-convert", ".ms", Precision::fp16, false},
      {"omg", ".om", Precision::fp32, false},
      {"onnx", ".onnx", Precision::int8, true},
  }};
  return all.at(static_cast<std::size_t>(target));
}

// "net.mnn", "net_int8.mnn"; never the source's own name.
inline std::string ported_name(const std::string& stem, Target target, Precision variant) {
  const std::string plain = target == Target::onnx ? "_repaired" : "";
  const std::string mark =
      variant == Precision::fp32 ? plain : fmt::format("_{}", name_of(variant));
  return stem + mark + info_of(target).extension;
}

}  // namespace nngauge
