#pragma once

#include "nngauge/plugin.hpp"

namespace mslite {

// The recipe for a request, in the C API that a phone has, and the options that `tune` should try.
void advise(const nng::Host& host, const nng::LoadRequest& request);

}  // namespace mslite
