// Compares what models make of one input. Nothing is timed, so they all run at once.
#pragma once

#include "accuracy/judge.h"
#include "inputs/request.h"
#include "measure/isolation.h"
#include "result/result.h"

namespace nngauge {

// The first path is the reference.
Result compare_models(const std::vector<std::string>& paths, const DataRequest& data,
                      const Judging& judging, const Isolation& isolation, const Control& control);

}  // namespace nngauge
