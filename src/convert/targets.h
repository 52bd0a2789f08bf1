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
  double start_s;  // About what a small model takes.
};

constexpr TargetInfo info_of(Target target) {
  constexpr std::array<TargetInfo, enum_names(Target{}).size()> all{{
      {"mnn", ".mnn", Variant::int8, true, 1},
      {"pnnx", ".ncnn.param", Variant::fp16, false, 1.5},
      {"onnx2tf", ".tflite", Variant::fp16, false, 3},
      {"nngauge-ms-convert", ".ms", Variant::fp16, false, 1.5},
      {"omg", ".om", Variant::fp16, false, 5},
      {"onnx", ".onnx", Variant::int8, true, 1},
  }};
  return all.at(static_cast<std::size_t>(target));
}

constexpr bool has_variant(Target target, Variant variant) {
  return variant <= info_of(target).coarsest;
}

// A rough guess. Calibrating takes about three times as long as converting.
constexpr double conversion_time_s(Target target, Variant variant, std::uint64_t source_bytes) {
  const double plain_s = info_of(target).start_s * (1 + static_cast<double>(source_bytes) / 50e6);
  return variant == Variant::int8 ? 4 * plain_s : plain_s;
}

// "net", "net_int8"; never such that a port has the source's own name.
inline std::string ported_stem(const std::string& stem, Target target, Variant variant) {
  if (variant != Variant::fp32) return fmt::format("{}_{}", stem, name_of(variant));
  return target == Target::onnx ? stem + "_repaired" : stem;
}

inline std::string ported_name(const std::string& stem, Target target, Variant variant) {
  return ported_stem(stem, target, variant) + info_of(target).extension;
}

}  // namespace nngauge
