// Between MNN's tensors, which may be packed or lie on a device, and dense values.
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

// A dense tensor in main memory, like `tensor` in all else. With no `data`, it has its own.
using HostTensor = std::unique_ptr<MNN::Tensor, void (*)(MNN::Tensor*)>;
HostTensor host_tensor(const MNN::Tensor& tensor, const void* data = nullptr);

}  // namespace mnn_backend
