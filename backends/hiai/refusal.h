// NNRt refuses a model with a bare code. This gives the likely cause, and its cure.
#pragma once

#include "library.h"
#include "om_file.h"

namespace hiai {

// What was asked of the load that failed.
struct Attempt {
  bool built = false;  // Build passed, so constructing the executor failed.
  bool allows_cpu = false;
  bool records = false;
  std::string cache_folder;  // Empty with no cache.
};

// Whole sentences, each followed by a space. It may take as long as a compilation.
std::string explain_refusal(const OmFile& file, const Attempt& attempt, Code code);

}  // namespace hiai
