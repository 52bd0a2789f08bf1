#include "service/flags.h"

#include <limits>

#include "base/text.h"
#include "inputs/shapes.h"

namespace nngauge {
namespace {

constexpr double any_number = 1e30;

enum class DeviceKind : std::uint8_t { cpu, npu };
constexpr auto enum_names(DeviceKind) { return std::array{"cpu", "npu"}; }

}  // namespace

ParameterGroup input_flags() {
  return {"Inputs",
          {{"input", "[NAME=]SOURCE",
            "A tensor file, a picture, a folder of inputs or of samples, random, random:LO:HI or "
            "const:V. Default: seeded noise",
            ValueKind::source, Count::many},
           {"shape", "[NAME=]1x3x240x320", "The shape of an input that the model leaves open",
            ValueKind::text, Count::many},
           {"seed", "N", "For the noise, and the order of turns. Default: 0"}}};
}

ParameterGroup picture_flags() {
  return {
      "Pictures",
      {{"letterbox", "", "Keep the proportions and pad, instead of stretching", ValueKind::toggle},
       {"bgr", "", "Give the channels as BGR, not RGB", ValueKind::toggle},
       {"mean", "M[,M,M]", "A value is (pixel - mean) * scale, with pixels from 0 to 255",
        ValueKind::text, Count::list},
       {"scale", "S[,S,S]", "With neither, a value is pixel / 255", ValueKind::text, Count::list}}};
}

ImageOptions image_options(const Request& request) {
  return {request.has("letterbox"), request.has("bgr"),
          request.numbers("mean", -any_number, any_number),
          request.numbers("scale", -any_number, any_number)};
}

std::uint64_t seed_of(const Request& request) {
  return static_cast<std::uint64_t>(
      request.integer("seed", 0, std::numeric_limits<std::int64_t>::max()).value_or(0));
}

DataRequest data_request(const Request& request) {
  return {.inputs = request.texts("input"),
          .shapes = request.texts("shape"),
          .expects = request.texts("expect"),
          .map = name_map(request),
          .seed = seed_of(request),
          .image = image_options(request)};
}

ParameterGroup limit_flags() {
  return {"Judging",
          {{"max-rel-l2", "X", "Limit for the error's L2 norm over the reference's"},
           {"max-peak", "X", "Limit for the largest error over the reference's largest value"},
           {"max-channel", "X", "Limit for the relative L2 of the worst channel"},
           {"min-match-rate", "X", "The share of an integer output that must be equal"}}};
}

ParameterGroup judging_flags() {
  ParameterGroup group = limit_flags();
  group.parameters.insert(
      group.parameters.begin(),
      {"map", "OUT=REF", "Which of the model's tensors is which of the reference's",
       ValueKind::text, Count::many});
  return group;
}

NameMap name_map(const Request& request) {
  NameMap map;
  for (const std::string& text : request.texts("map")) {
    const std::size_t equals = text.rfind('=');
    if (equals == std::string::npos || equals == 0 || equals + 1 == text.size()) {
      fail("--map {}: write OUT=REF, with the model's name first.", text);
    }
    map.emplace_back(text.substr(0, equals), text.substr(equals + 1));
  }
  return map;
}

LimitOverrides limit_overrides(const Request& request) {
  return {request.number("max-rel-l2", 0, any_number), request.number("max-peak", 0, any_number),
          request.number("max-channel", 0, any_number), request.number("min-match-rate", 0, 1)};
}

ParameterGroup setting_flags(Count count) {
  const bool list = count == Count::list;
  return {list ? "Settings (lists multiply into cases)" : "Settings",
          {{"threads", list ? "1,2" : "N", "Default: 1", ValueKind::text, count},
           {"precision", list ? "fp32,fp16" : "fp32|fp16", "Default: fp32", ValueKind::text, count},
           {"option", "BACKEND.KEY=VALUE", "A backend's own setting; `nngauge doctor` lists them",
            ValueKind::text, Count::many}}};
}

std::vector<int> thread_counts(const Request& request) {
  const auto counts = request.integers("threads", 1, 256);
  return counts.empty() ? std::vector{1} : std::vector<int>(counts.begin(), counts.end());
}

std::vector<Precision> precisions(const Request& request) {
  const auto chosen = request.choices<Precision>("precision");
  for (const Precision precision : chosen) {
    if (precision == Precision::int8) {
      fail(
          "--precision int8: that is a property of the model file, and is found by itself. Give "
          "fp32 or fp16.");
    }
  }
  return chosen.empty() ? std::vector{Precision::fp32} : chosen;
}

std::vector<std::string> device_kinds(const Request& request) {
  std::vector<std::string> kinds;
  for (const DeviceKind kind : request.choices<DeviceKind>("device"))
    kinds.emplace_back(name_of(kind));
  return kinds;
}

ParameterGroup with_device_flag(ParameterGroup settings) {
  settings.parameters.push_back({"device", "cpu|npu", "Default: npu for .om files, else cpu"});
  return settings;
}

std::optional<std::string> device_kind(const Request& request) {
  const auto kinds = device_kinds(request);
  return kinds.empty() ? std::nullopt : std::optional(kinds.front());
}

Parameter overwrite_flag() {
  return {"overwrite", "", "Also replace models there that nngauge did not write",
          ValueKind::toggle};
}

std::optional<DType> dtype_of(const Request& request, const std::string& name) {
  const auto text = request.text(name);
  if (!text) return std::nullopt;
  const auto dtype = parse_enum<DType>(lower_case(*text));
  if (dtype && dtype != DType::unsupported) return dtype;
  const auto names = enum_names(DType{});
  fail("--{} {}: give one of {}.", name, *text, join({names.begin() + 1, names.end()}, ", "));
}

TensorHint tensor_hint(const Request& request) {
  TensorHint hint{dtype_of(request, "dtype")};
  if (const auto shape = request.text("shape")) hint.shape = parse_shape(*shape);
  return hint;
}

}  // namespace nngauge
