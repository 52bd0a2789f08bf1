#include "accuracy/limits.h"

#include <cmath>

#include "base/error.h"

namespace nngauge {
namespace {

constexpr std::array<Limits, enum_names(LimitRow{}).size()> defaults{{
    {.rel_l2 = 0.001, .peak = 0.005, .channel = 0.01, .match_rate = 0.9999},
    {.rel_l2 = 0.03, .peak = 0.1, .channel = 0.15, .match_rate = 0.99},
    {.rel_l2 = 0.15, .peak = 0.3, .channel = 0.3, .match_rate = 0.95},
}};

double checked(double limit, std::string_view flag) {
  if (!std::isfinite(limit) || limit < 0) {
    fail("{} {} is not a limit. Give a number from 0 up, such as 0.01.", flag, limit);
  }
  return limit;
}

}  // namespace

LimitRow row_for_file(const ModelInfo& info) {
  constexpr std::array by_weights{LimitRow::fp32, LimitRow::fp16, LimitRow::int8};
  LimitRow row = by_weights.at(static_cast<std::size_t>(info.weights));
  for (const auto* ends : {&info.inputs, &info.outputs}) {
    for (const TensorInfo& end : *ends) {
      if (end.quantisation && !is_float(end.dtype)) return LimitRow::int8;
      if (end.dtype == DType::float16 || end.dtype == DType::bfloat16) {
        row = loosest({row, LimitRow::fp16});
      }
    }
  }
  return row;
}

LimitRow row_for_run(Precision asked, Device device, std::optional<Arithmetic> computed) {
  // An NPU may compute in fp16 whatever is asked.
  const bool may_be_fp16 = device == Device::npu && computed != Arithmetic::fp32;
  const bool half = asked == Precision::fp16 || computed == Arithmetic::fp16 || may_be_fp16;
  return half ? LimitRow::fp16 : LimitRow::fp32;
}

Limits limits_for(LimitRow row, const LimitOverrides& overrides) {
  const Limits& usual = defaults.at(static_cast<std::size_t>(row));
  const double match_rate = overrides.match_rate.value_or(usual.match_rate);
  if (std::isnan(match_rate) || match_rate < 0 || match_rate > 1) {
    fail("--min-match-rate {} is not a share. Give a number from 0 to 1.", match_rate);
  }
  return {checked(overrides.rel_l2.value_or(usual.rel_l2), "--max-rel-l2"),
          checked(overrides.peak.value_or(usual.peak), "--max-peak"),
          checked(overrides.channel.value_or(usual.channel), "--max-channel"), match_rate};
}

}  // namespace nngauge
