#pragma once

#include "inputs/samples.h"

namespace nngauge {

// Fails if no model could read this file or bundle. Any other folder passes.
void check_path(const std::filesystem::path& path, Side side);

// Reads every sample once. One that fails is taken out of all sources, so that they stay in step,
// and the set's notes say so. Where none is left, the first one's error is thrown.
void leave_out_unreadable(SampleSet& set);

}  // namespace nngauge
