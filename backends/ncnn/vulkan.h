// Runs a Net on ncnn's Vulkan layers.
#pragma once

#include <net.h>

#include <functional>
#include <memory>

#include "nngauge/plugin.hpp"
#include "param.h"

namespace ncnn_backend {

// It must outlive its Net.
class Gpu {
 public:
  Gpu() = default;
  Gpu(const Gpu&) = delete;
  Gpu& operator=(const Gpu&) = delete;
  virtual ~Gpu() = default;

  // Compiles the shaders too, and reports the effects. It calls `infer` once, because ncnn compiles
  // some shaders only at their first use, and some drivers all.
  virtual void load(ncnn::Net& net, const Param& param, const std::function<void()>& infer) = 0;
  // Calls `infer`, and throws if the GPU failed meanwhile.
  virtual void run(const std::function<void()>& infer) = 0;
  // Computes a blob of a layer that is on the GPU, and waits for it. Gives its shape alone.
  virtual ncnn::Mat compute(ncnn::Extractor& extractor, int blob) = 0;
};

// Both throw nng::Unavailable where the build has no Vulkan, or the machine no adapter.
void list_adapters(const nng::Host& host);
std::unique_ptr<Gpu> open_gpu(const nng::Host& host, const nng::LoadRequest& request);

}  // namespace ncnn_backend
