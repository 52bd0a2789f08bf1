// What each target's converter and quantiser can do.
#pragma once

#include <fmt/core.h>

#include <string>

#include "result/target.h"

namespace nngauge {

struct TargetInfo {
  const char* tool;
  const char* quantiser;  // Null where that is the same tool.
  const char* extension;
  bool keeps_open_sizes;
  double start_s;  // About what a small model takes.
};

constexpr TargetInfo info_of(Target target) {
  constexpr std::array<TargetInfo, enum_names(Target{}).size()> all{{
      {"mnn", nullptr, ".mnn", true, 1},
      {"pnnx", "ncnn", ".ncnn.param", false, 1.5},
      {"onnx2tf", "ai-edge-quantizer", ".tflite", false, 3},
      {"nngauge-ms-convert", nullptr, ".ms", false, 1.5},
      {"omg", nullptr, ".om", false, 5},
      {"onnx", nullptr, ".onnx", true, 1},
  }};
  return all.at(static_cast<std::size_t>(target));
}

// A quantiser makes these from the target's fp32 port.
constexpr bool is_quantised(Variant variant) { return variant > Variant::fp16; }
constexpr bool is_int8(Variant variant) {
  return is_quantised(variant) && variant != Variant::fp16_mixed;
}
constexpr bool is_calibrated(Variant variant) {
  return variant == Variant::int8 || variant == Variant::int8_mixed;
}
constexpr bool is_mixed(Variant variant) {
  return variant == Variant::int8_mixed || variant == Variant::fp16_mixed;
}

// For all the searches for mixed ports that a job makes.
inline constexpr double usual_search_time_s = 300;

// Why the target has no such variant; null if it has.
constexpr const char* lack_of(Target target, Variant variant) {
  if (variant == Variant::fp16_mixed && target != Target::ncnn)
    return "only ncnn can keep single layers in fp32";
  if (is_quantised(variant) && target == Target::om)
    return "nngauge does not drive Huawei's quantising tools";
  if (variant == Variant::int8_weights && target == Target::ncnn)
    return "ncnn computes in int8 wherever the weights are int8";
  return nullptr;
}

// A rough guess, with no search.
constexpr double conversion_time_s(Target target, Variant variant, std::uint64_t source_bytes) {
  const double start_s = is_calibrated(variant) ? 2.5 : 1.5;
  return (is_quantised(variant) ? start_s : info_of(target).start_s) *
         (1 + static_cast<double>(source_bytes) / 50e6);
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
