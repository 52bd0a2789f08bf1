#pragma once

#include "nngauge/plugin.hpp"
#include "trace.h"

namespace mslite {

// Reports what applied in a session's first run. On the NPU, `trace` must hold that run.
void report_effects(const nng::Host& host, const nng::LoadRequest& request, const Trace& trace,
                    bool on_kirin);

}  // namespace mslite
