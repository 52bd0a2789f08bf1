// Passes each operator's time or outputs on to the host.
#pragma once

#include "engine.h"
#include "nngauge/plugin.hpp"

namespace mnn_backend {

std::string type_of(const MNN::OperatorInfo& op);
// Whether the operator that wrote these ran there.
bool is_on_cpu(const std::vector<MNN::Tensor*>& outputs);

// The callbacks borrow `model`, and `run`, which is the number of the run in progress.
Callbacks observe(nng_observe what, const nng::Host& host, const Model& model,
                  const std::int32_t& run);

}  // namespace mnn_backend
