#pragma once

#include "benchmark/measured_case.h"
#include "benchmark/reference.h"

namespace nngauge {

// Dumps and judges the outputs of a group that has been measured, and checks its other samples.
void check_group(const std::vector<MeasuredCase>& group, const BenchmarkSettings& settings,
                 const Inputs& inputs, Reference& reference, const Control& control);

}  // namespace nngauge
