// The C API refuses a model with a bare status. This gives the likely causes, and their cures.
#pragma once

#include "../model_file.h"

namespace mslite {

// Says what in this model an NPU is known to refuse, and how to cure it. Empty if there is nothing.
std::string npu_obstacles(const ModelFile& file);

// For a build that failed; it ends with where the system's log has the cause.
std::string explain_refusal(const std::string& path, const ModelFile& file, bool on_npu);

}  // namespace mslite
