// How large an error a right result may have. docs/accuracy.md gives the measurements behind them.
#pragma once

#include <algorithm>
#include <optional>

#include "base/device.h"
#include "result/accuracy.h"
#include "tensor/model_info.h"

namespace nngauge {

// --max-rel-l2, --max-peak, --max-channel and --min-match-rate.
struct LimitOverrides {
  std::optional<double> rel_l2;
  std::optional<double> peak;
  std::optional<double> channel;
  std::optional<double> match_rate;
};

// Throws a UserError, which names the flag, for an override that is out of range.
Limits limits_for(LimitRow row, const LimitOverrides& overrides = {});

// The row that allows for how a file stores its weights, inputs and outputs.
LimitRow row_for_file(const ModelInfo& info);

// The row that allows for how a model was run. `computed` is empty where the runtime did not say.
LimitRow row_for_run(Precision asked, Device device, std::optional<Arithmetic> computed);

inline LimitRow loosest(std::initializer_list<LimitRow> rows) { return std::max(rows); }

}  // namespace nngauge
