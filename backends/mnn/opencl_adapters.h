#pragma once

#include "nngauge/gpu.hpp"

namespace mnn_backend {

// What MNN calls an MNNDeviceContext.
struct OpenClPlace {
  std::uint32_t device = 0;
  std::uint32_t platform = 0;
  std::uint32_t platform_count = 0;
  void* context = nullptr;
};

// OpenCL's GPUs, numbered as MNN numbers them. Empty where there is no OpenCL.
std::vector<std::pair<nng::gpu::Adapter, OpenClPlace>> opencl_adapters();

}  // namespace mnn_backend
