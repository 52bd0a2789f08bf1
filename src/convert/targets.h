// What each target's converter can do.
#pragma once

#include <fmt/core.h>

#include <string>

#include "result/target.h"

namespace nngauge {

struct TargetInfo {
  const char* tool;
  const char* extension;
  Variant coarsest;  // It has this variant and all finer ones.
  bool keeps_open_sizes;
};

constexpr TargetInfo info_of(Target target) {
  constexpr std::array<TargetInfo, enum_names(Target{}).size()> all{{
      {"mnn", ".mnn", Variant::int8, true},
      {"pnnx", ".ncnn.param", Variant::fp16, false},
      {"onnx2tf", ".tflite", Variant::fp16, false},
      {"nngauge-ms-convert", ".ms", Variant::fp16, false},
      {"omg", ".om", Variant::fp32, false},
      {"onnx", ".onnx", Variant::int8, true},
  }};
  return all.at(static_cast<std::size_t>(target));
}

constexpr bool has_variant(Target target, Variant variant) {
  return variant <= info_of(target).coarsest;
}

// "net.mnn", "net_int8.mnn"; never the source's own name.
inline std::string ported_name(const std::string& stem, Target target, Variant variant) {
  const std::string plain = target == Target::onnx ? "_repaired" : "";
  const std::string mark = variant == Variant::fp32 ? plain : fmt::format("_{}", name_of(variant));
  return stem + mark + info_of(target).extension;
}

}  // namespace nngauge
