// From a request to an engine, and what came of the request.
#pragma once

#include "engine.h"
#include "nngauge/plugin.hpp"

namespace mnn_backend {

void report_options(const nng::Host& host);

// The recipe for a request, and the options that `tune` should try.
void advise(const nng::Host& host, const nng::LoadRequest& request);

// Reports the effects too. The engine borrows `backend_config`, which this fills.
std::unique_ptr<Engine> start_engine(OpenModel& file, const nng::Host& host,
                                     const nng::LoadRequest& request,
                                     MNN::BackendConfig& backend_config,
                                     const Callbacks& callbacks);

}  // namespace mnn_backend
