// Times operators. A model is loaded twice: with its profiler off, and on. The two take turns, so
// that the difference between them is the profiler's cost and not the machine's drift.
#pragma once

#include <variant>

#include "inputs/inputs.h"
#include "models/case.h"
#include "result/profile.h"

namespace nngauge {

// Neither a profile nor an error, where the job was cancelled before the case's turns.
using Profiled = std::variant<std::monostate, Profile, Message>;

// One for each case, in at most `time_s` for all.
std::vector<Profiled> time_operators(const std::vector<Case>& cases, double time_s, Inputs& inputs,
                                     Runtimes& runtimes, const Conditions& conditions,
                                     const Control& control);

}  // namespace nngauge
