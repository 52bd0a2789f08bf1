#include "tensors.h"

#include <algorithm>
#include <array>
#include <limits>

#include "model.h"

namespace mnn_backend {
namespace {

struct Type {
  nng_dtype dtype;
  halide_type_code_t code;

  [[nodiscard]] std::uint8_t bits() const {
    return static_cast<std::uint8_t>(nng::element_size(dtype) * 8);
  }
};

constexpr std::array kTypes{
    Type{NNG_FLOAT32, halide_type_float}, Type{NNG_BFLOAT16, halide_type_bfloat},
    Type{NNG_INT32, halide_type_int},     Type{NNG_INT16, halide_type_int},
    Type{NNG_INT8, halide_type_int},      Type{NNG_UINT16, halide_type_uint},
    Type{NNG_UINT8, halide_type_uint}};

nng_dtype dtype_of(halide_type_t type) {
  for (const Type& known : kTypes) {
    if (known.code == type.code && known.bits() == type.bits) return known.dtype;
  }
  return NNG_UNSUPPORTED;
}

}  // namespace

nng::TensorInfo info_of(const std::string& name, const MNN::Tensor& tensor) {
  const std::vector<int> shape = tensor.shape();
  const bool channels_last = tensor.getDimensionType() == MNN::Tensor::TENSORFLOW;
  return {name, dtype_of(tensor.getType()), layout_of(shape.size(), channels_last),
          std::vector<std::int64_t>(shape.begin(), shape.end())};
}

std::vector<int> shape_for(const nng::TensorInfo& input) {
  // MNN counts a tensor's bytes in an int.
  std::int64_t room = std::numeric_limits<int>::max() / 4;
  for (const std::int64_t size : input.shape) room /= std::max<std::int64_t>(size, 1);
  if (room == 0 || input.shape.size() > kMaxRank) {
    throw nng::Error("input '" + input.name + "' is past MNN's limits of 2 GiB and 9 axes");
  }
  return {input.shape.begin(), input.shape.end()};
}

halide_type_t type_for(const nng::TensorInfo& input) {
  for (const Type& known : kTypes) {
    if (known.dtype == input.dtype) return {known.code, known.bits(), 1};
  }
  throw nng::Error("input '" + input.name + "' has a type that MNN cannot take");
}

HostTensor host_tensor(const MNN::Tensor& tensor, const void* data) {
  // getDimensionType never says "packed", so this is plain NCHW or NHWC.
  return {MNN::Tensor::create(tensor.shape(), tensor.getType(), const_cast<void*>(data),
                              tensor.getDimensionType()),
          MNN::Tensor::destroy};
}

}  // namespace mnn_backend
