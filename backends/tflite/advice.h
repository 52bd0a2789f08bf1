#pragma once

#include "nngauge/plugin.hpp"

namespace nng::tfl {

// The recipe for a request, in the classic C API that builds for phones have.
void advise(const Host& host, const LoadRequest& request);

}  // namespace nng::tfl
