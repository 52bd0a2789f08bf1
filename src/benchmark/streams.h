// Takes a group that has been measured through its streams, each case with its own state.
#pragma once

#include "benchmark/measured_case.h"
#include "benchmark/reference.h"

namespace nngauge {

// In place of check_group. One model runs at a time, so that the steps' times are their own.
void check_streams(const std::vector<MeasuredCase>& group, const BenchmarkSettings& settings,
                   Inputs& inputs, Reference& reference, const Control& control);

// For a group that is measured with no --carry.
void warn_of_state(const std::vector<MeasuredCase>& group, const Model* reference,
                   Reference& outputs);

// From the case's latency, or with none from its steps. It may have no stream.
void set_real_time_factor(CaseResult& result);

// For `diverge`: pins the inputs to a step, which is by default the first that goes wrong in this
// case, or else its worst.
struct ChosenStep {
  std::size_t step = 0;
  bool is_bad = false;  // Known only where it was searched for.
};
ChosenStep start_from_step(std::optional<std::size_t> step, std::size_t sample,
                           const std::function<Case()>& one, BenchmarkSettings settings,
                           Inputs& inputs, const Control& control, Notes& notes);

}  // namespace nngauge
