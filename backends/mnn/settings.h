// From a request to an engine, and what came of the request.
#pragma once

#include "engine.h"
#include "nngauge/plugin.hpp"

namespace mnn_backend {

void report_options(const nng::Host& host);

// Reports the effects too. The engine borrows `backend_config`, which this fills.
std::unique_ptr<Engine> start_engine(OpenModel& file, const nng::Host& host,
                                     const nng::LoadRequest& request,
                                     MNN::BackendConfig& backend_config,
                                     const Callbacks& callbacks);

}  // namespace mnn_backend
