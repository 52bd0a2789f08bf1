// Values from one type to another. A tensor's real values are its stored ones, dequantised.
#pragma once

#include <span>
#include <stdexcept>

#include "tensor/tensor.h"

namespace nngauge {

// The stored types that C++ lacks. Any byte but 0 is a true Bool.
struct Float16 {
  std::uint16_t bits;
};
struct BFloat16 {
  std::uint16_t bits;
};
struct Bool {
  std::uint8_t byte;
};

// Calls `visitor(T{})` with the type T that stores `dtype`.
template <class Visitor>
decltype(auto) visit_dtype(DType dtype, const Visitor& visitor) {
  switch (dtype) {
    case DType::float32: return visitor(float{});
    case DType::float16: return visitor(Float16{});
    case DType::float64: return visitor(double{});
    case DType::bfloat16: return visitor(BFloat16{});
    case DType::int8: return visitor(std::int8_t{});
    case DType::int16: return visitor(std::int16_t{});
    case DType::int32: return visitor(std::int32_t{});
    case DType::int64: return visitor(std::int64_t{});
    case DType::uint8: return visitor(std::uint8_t{});
    case DType::uint16: return visitor(std::uint16_t{});
    case DType::uint32: return visitor(std::uint32_t{});
    case DType::uint64: return visitor(std::uint64_t{});
    case DType::boolean: return visitor(Bool{});
    case DType::unsupported: break;
  }
  throw std::logic_error("a tensor of an unsupported type has no values");
}

// "float32", or "int8 (scale 0.5, zero point -128)".
std::string type_text(const TensorInfo& info);

// From the size of the data, so it serves an unranked tensor too.
std::size_t value_count(const Tensor& tensor);

// Fills `out` with the real values from index `first` on. The range must lie inside the tensor.
void read_values(const Tensor& tensor, std::size_t first, std::span<double> out);
void read_values(const Tensor& tensor, std::size_t first, std::span<float> out);
double value_at(const Tensor& tensor, std::size_t index);

// The real values as float32. A tensor that is not quantised is returned as it is.
Tensor dequantise(const Tensor& tensor);

struct Converted {
  Tensor tensor;
  std::size_t clipped = 0;  // Values outside the wanted type's range, and NaN made an integer.
  std::vector<std::string> steps;  // Such as "converted from float64 to float32".
};

// Gives `source` the type and quantisation of `wanted`; its name, shape and layout stay, so
// arrange it first. Rounds to the nearest, and clips to the type's range. Integers of the wanted
// type that state no quantisation are taken to be quantised already, and are not copied.
Converted convert(const Tensor& source, const TensorInfo& wanted);

// The real values in another type, not quantised.
Tensor cast(const Tensor& source, DType dtype);

}  // namespace nngauge
