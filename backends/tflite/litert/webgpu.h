// LiteRT's WebGPU accelerator, which runs on Vulkan.
#pragma once

#include <functional>

#include "../engine.h"
#include "nngauge/gpu_log.hpp"

namespace nng::tfl {

// The folder that holds it. Throws Unavailable where it is missing.
std::string accelerator_folder();

class WebGpu {
 public:
  explicit WebGpu(const LoadRequest& request);

  // As TOML.
  [[nodiscard]] std::string options() const;
  // Calls `compile`, and learns which adapter that took.
  void load(const std::function<void()>& compile);
  // Throws if the GPU failed during the call.
  void watch(const std::function<void()>& call) { log_.watch(call); }

  GpuUse use;

 private:
  gpu::Log log_;
  std::vector<gpu::Adapter> adapters_;
  std::size_t wanted_;
  bool is_named_;
};

}  // namespace nng::tfl
