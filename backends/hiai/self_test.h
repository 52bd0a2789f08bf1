#pragma once

#include "nngauge/plugin.hpp"

namespace hiai {

// Builds an Add graph through NNRt on each driver device, with static and with dynamic shapes, and
// checks the sums. It needs no CANN Kit, so it serves on OpenHarmony boards too.
void run_self_test(const nng::Host& host);

}  // namespace hiai
