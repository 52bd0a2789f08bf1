// MNN's OpenCL and Vulkan backends, which only an SDK can have.
#pragma once

#include "engine.h"
#include "nngauge/plugin.hpp"

namespace mnn_backend {

// OpenCL's and then Vulkan's, as far as this build has each. Throws nng::Unavailable for none.
void list_adapters(const nng::Host& host);

// The usual way to an engine, for a config whose type is settled.
using StartEngine = std::function<std::unique_ptr<Engine>(const Callbacks&)>;

// Sets the config's type and adapter, and calls `start`. Any type but OpenCL's and Vulkan's leaves
// the choice open. The engine has compiled its shaders, and reports its effects in its first run.
std::unique_ptr<Engine> start_on_gpu(const nng::Host& host, const nng::LoadRequest& request,
                                     OpenModel& file, MNN::ScheduleConfig& config,
                                     const Callbacks& callbacks, const StartEngine& start);

// The type that start_on_gpu would choose.
MNNForwardType gpu_type_for(const nng::LoadRequest& request, MNNForwardType wanted);

}  // namespace mnn_backend
