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

// The share of the weights that are stored so or more coarsely: by tensors or by values, whichever
// is less. Empty where the backend has counted none.
std::optional<double> share_of(const ModelInfo& info, Storage storage) {
  WeightCount all;
  WeightCount coarse;
  for (std::size_t i = 0; i < info.weight_counts.size(); ++i) {
    all.add(info.weight_counts.at(i));
    if (i >= static_cast<std::size_t>(storage)) coarse.add(info.weight_counts.at(i));
  }
  if (all.values == 0) return std::nullopt;
  return std::min(static_cast<double>(coarse.tensors) / static_cast<double>(all.tensors),
                  static_cast<double>(coarse.values) / static_cast<double>(all.values));
}

LimitRow row_for_weights(const ModelInfo& info) {
  const auto int8 = share_of(info, Storage::int8);
  constexpr std::array by_storage{LimitRow::fp32, LimitRow::fp16, LimitRow::int8};
  if (!int8) return by_storage.at(static_cast<std::size_t>(info.weights));
  constexpr double bulk = 0.2;
  // Errors add as squares, so a 25th of a model in int8 gives a fifth of the error: that of fp16.
  constexpr double as_coarse_as_fp16 = 0.04;
  if (*int8 >= bulk) return LimitRow::int8;
  return *int8 >= as_coarse_as_fp16 || share_of(info, Storage::fp16) >= bulk ? LimitRow::fp16
                                                                             : LimitRow::fp32;
}

}  // namespace

LimitRow row_for_file(const ModelInfo& info) {
  LimitRow row = row_for_weights(info);
  for (const auto* ends : {&info.inputs, &info.outputs}) {
    for (const TensorInfo& end : *ends) {
      // Rounding one tensor to 8 bits costs about 1%.
      if ((end.quantisation && !is_float(end.dtype)) || end.dtype == DType::float16 ||
          end.dtype == DType::bfloat16) {
        row = loosest({row, LimitRow::fp16});
      }
    }
  }
  return row;
}

LimitRow row_for_run(Precision asked, Device device, std::optional<Arithmetic> computed) {
  if (computed == Arithmetic::fp32) return LimitRow::fp32;
  // An NPU may compute in fp16 whatever is asked.
  const bool half =
      asked == Precision::fp16 || computed == Arithmetic::fp16 || device == Device::npu;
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
