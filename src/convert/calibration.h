// The samples that a quantiser is given, and those that are left for the verdict.
#pragma once

#include <set>

#include "base/control.h"
#include "inputs/inputs.h"
#include "measure/conditions.h"
#include "result/mixing.h"

namespace nngauge {

struct Calibration {
  std::size_t count = 0;
  std::function<Feed(std::size_t)> feed;  // Of the source.
  std::set<std::size_t> seen;  // Among all samples, with their copies. Empty if none is left.
  CalibrationCounts counts;
  Note note;
};

// At most every second sample, so that the check has some that calibration did not see. Of a stream
// it takes steps. `source` is the reference of `inputs`, and both must outlive the calibration.
Calibration choose_calibration(const Model& source, Inputs& inputs, const Conditions& conditions,
                               const Control& control);

// Evenly spread over all samples, with none held back.
Calibration spread_samples(std::size_t most, const Model& source, Inputs& inputs);

// As many as are worth a quantiser's time.
inline constexpr std::size_t max_calibration_samples = 32;

}  // namespace nngauge
