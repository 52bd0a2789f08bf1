// What a case made of a stream. docs/streams.md defines the figures. Steps count from 0.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/json_fwd.h"

namespace nngauge {

// One output's relative L2 error over time: for each point, the largest of its steps.
struct ErrorCurve {
  std::string output;
  std::vector<double> rel_l2;
};
NNGAUGE_JSON_DECLARE(ErrorCurve);

struct Stream {
  std::size_t steps = 0;  // Of all samples together.
  std::optional<double> hop_ms;
  std::optional<double> step_ms;  // The mean of the steps' own times.
  std::optional<double> real_time_factor;
  std::optional<double> missed_share;  // Of the steps, which took longer than their hop lasts.

  // The rest is of one sample, which is the worst.
  std::optional<std::string> sample;
  std::optional<std::size_t> first_bad_step;
  std::optional<std::size_t> worst_step;  // The one that the case's accuracy describes.
  std::size_t steps_per_point = 1;
  std::vector<ErrorCurve> errors;
};
NNGAUGE_JSON_DECLARE(Stream);

}  // namespace nngauge
