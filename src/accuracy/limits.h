// How large an error a right result may have. docs/accuracy.md gives the measurements behind them.
#pragma once

#include <algorithm>
#include <optional>

#include "base/device.h"
#include "result/accuracy.h"
#include "tensor/model_info.h"

namespace nngauge {

// --limits, --max-rel-l2, --max-peak, --max-channel and --min-match-rate.
struct LimitOverrides {
  std::optional<LimitRow> row;
  std::optional<double> rel_l2;
  std::optional<double> peak;
  std::optional<double> channel;
  std::optional<double> match_rate;
};

// Throws a UserError, which names the flag, for an override that is out of range.
Limits limits_for(LimitRow row, const LimitOverrides& overrides = {});

// The row that allows for how a file stores its inputs, its outputs and the bulk of its weights.
LimitRow row_for_file(const ModelInfo& info);

// The row that allows for how a model was run. `computed` is empty where the runtime did not say.
LimitRow row_for_run(Precision asked, Device device, std::optional<Arithmetic> computed);

// A check of such a run says nothing about fp16.
inline bool fp16_did_nothing(Precision asked, std::optional<Arithmetic> computed) {
  return asked == Precision::fp16 && computed == Arithmetic::fp32;
}

inline LimitRow loosest(std::initializer_list<LimitRow> rows) { return std::max(rows); }

}  // namespace nngauge
