// Reads a job's findings, and alone decides what is said of them.
#pragma once

#include "result/result.h"

namespace nngauge {

// Fills in the conclusion, the warnings, the exit status, the names of cases and the side-by-side
// table. A Result that has a conclusion keeps all of that as it is.
void conclude(Result& result);

// The errors that belong on standard error, each with its model's path.
std::vector<std::string> errors_in(const Result& result);

}  // namespace nngauge
