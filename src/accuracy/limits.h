// How large an error a right result may have. docs/accuracy.md gives the measurements behind them.
#pragma once

#include <optional>

#include "base/json_fwd.h"
#include "base/precision.h"

namespace nngauge {

struct Limits {
  double rel_l2 = 0;
  double peak = 0;
  double channel = 0;
  double match_rate = 1;  // The least; the others are the most.
};
NNGAUGE_JSON_DECLARE(Limits);

// --max-rel-l2, --max-peak, --max-channel and --min-match-rate.
struct LimitOverrides {
  std::optional<double> rel_l2;
  std::optional<double> peak;
  std::optional<double> channel;
  std::optional<double> match_rate;
};
NNGAUGE_JSON_DECLARE(LimitOverrides);

// Throws a UserError, which names the flag, for an override that is out of range.
Limits limits_for(Precision precision, const LimitOverrides& overrides = {});

}  // namespace nngauge
