#pragma once

#include "base/message.h"
#include "result/effects.h"

namespace nngauge {

// The adapter that ran a model, and what kept it from being a GPU alone. Empty for other devices.
Notes gpu_notes(const Effects& effects);

// "name (driver)", or empty.
std::string adapter_of(const Effects& effects);

}  // namespace nngauge
