// The front door: a request in, progress and a Result out.
#pragma once

#include "service/request.h"

namespace nngauge {

const char* version();

// A wrong call is a UserError; a model that fails is part of the Result, or a ModelFailure.
// With a journal, which is for a system that allows no workers, all runs in this process.
Result handle(const Request& request, const Control& control, Journal* journal = nullptr);

}  // namespace nngauge
