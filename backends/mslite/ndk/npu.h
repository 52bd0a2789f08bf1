// The NPU, which MindSpore Lite reaches through its NNRT delegate.
#pragma once

#include <vector>

#include "../model_file.h"
#include "calls.h"
#include "nngauge/npu_options.hpp"

namespace mslite {

struct Npu {
  std::size_t id;
  std::string name;
};

// The accelerators that NNRt lists, those that compile a graph first. Having none is normal.
std::vector<Npu> list_npus();

// Throws nng::Unavailable where none of them can take this kind of model.
Npu npu_for(const ModelFile& file);

// With the request's options set.
DeviceInfo npu_device_info(const Npu& npu, const nng::LoadRequest& request,
                           const nng::npu::ModelCache& cache);

// What in this model an NPU is known to refuse, and what to do; empty if there is nothing.
std::string npu_obstacles(const ModelFile& file);

}  // namespace mslite
