// How `gate` sets a new model against an old one.
#pragma once

#include "benchmark/benchmark.h"
#include "result/result.h"

namespace nngauge {

// Measures both cases in turns, and adds them to the gate as a pair. It takes the schedule's time
// at most, or three times that while the verdict stays open. The old one is the reference, and sets
// the limits.
void measure_pair(Gate& gate, const std::string& name, const Case& old, const Case& fresh,
                  BenchmarkSettings settings, Inputs& inputs, Runtimes& runtimes,
                  const Control& control);

// Adds the cases of two saved runs to the gate, in pairs. Runs that were not measured in the same
// way are a UserError.
void pair_saved_runs(Gate& gate, const Result& old, const Result& fresh);

// From the ratio's interval alone.
GateVerdict speed_verdict(const std::optional<Interval>& interval, double threshold_percent);

// Gives each pair its changes, verdict and reason, and the gate the worst verdict.
void judge_pairs(Gate& gate, const NameMap& map);

}  // namespace nngauge
