// Converts between dense values and MNN's tensors, which may be packed or be on a device.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "api.h"
#include "nngauge/values.hpp"

namespace mnn_backend {

inline bool is_cpu(MNNForwardType backend) {
  return backend == MNN_FORWARD_CPU || backend == MNN_FORWARD_CPU_EXTENSION;
}

nng::TensorInfo info_of(const std::string& name, const MNN::Tensor& tensor);

// Both throw for an input that MNN cannot take.
std::vector<int> shape_for(const nng::TensorInfo& input);
halide_type_t type_for(const nng::TensorInfo& input);

// Makes a dense tensor in main memory with the type and shape of `tensor`. If `data` is null, the
// new tensor allocates its own memory.
using HostTensor = std::unique_ptr<MNN::Tensor, void (*)(MNN::Tensor*)>;
HostTensor host_tensor(const MNN::Tensor& tensor, const void* data = nullptr);

}  // namespace mnn_backend
