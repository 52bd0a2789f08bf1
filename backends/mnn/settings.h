// From a request to a session of MNN's, and what came of the request.
#pragma once

#include "network.h"
#include "nngauge/plugin.hpp"

namespace mnn_backend {

void report_options(const nng::Host& host);

// Reports the effects. Returns whether the session runs on the CPU.
bool start_session(Network& network, const nng::Host& host, const nng::LoadRequest& request,
                   MNN::BackendConfig& backend_config);

}  // namespace mnn_backend
