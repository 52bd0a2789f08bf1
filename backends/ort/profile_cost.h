#pragma once

#include <onnxruntime_cxx_api.h>

#include "profile.h"

namespace nng::ort {

// Runs operators that have next to nothing to do, with the profiler on and off. It takes some tens
// of milliseconds, and writes into `folder`. Call it before a session's profile is ended: part of
// the cost is that of new memory, and ending a profile frees much.
ProfilerCost measure_profiler_cost(const Ort::Env& env, int threads, const std::string& folder);

}  // namespace nng::ort
