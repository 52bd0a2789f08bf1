#pragma once

#include "nngauge/plugin.hpp"

namespace hiai {

// The recipe for a request, and the options that `tune` should try.
void advise(const nng::Host& host, const nng::LoadRequest& request);

}  // namespace hiai
