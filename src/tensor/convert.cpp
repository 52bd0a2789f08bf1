#include "tensor/convert.h"

#include <fp16.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/error.h"

namespace nngauge {
namespace {

constexpr std::size_t chunk_size = 1024;

template <class T>
T widen(T value) {
  return value;
}
float widen(Float16 value) { return fp16_ieee_to_fp32_value(value.bits); }
float widen(BFloat16 value) { return fp32_from_bits(std::uint32_t{value.bits} << 16U); }
int widen(Bool value) { return value.byte != 0 ? 1 : 0; }

template <class T>
T round_to(double value) {
  const auto single = static_cast<float>(value);
  if constexpr (std::is_same_v<T, Float16>) {
    return {fp16_ieee_from_fp32_value(single)};
  } else if constexpr (std::is_same_v<T, BFloat16>) {
    if (std::isnan(single)) return {0x7FC0};
    const std::uint32_t bits = fp32_to_bits(single);
    return {static_cast<std::uint16_t>((bits + 0x7FFFU + ((bits >> 16U) & 1U)) >> 16U)};
  } else {
    return static_cast<T>(value);
  }
}

template <class T>
constexpr double largest_finite = std::numeric_limits<T>::max();
template <>
constexpr double largest_finite<Float16> = 65504;
template <>
constexpr double largest_finite<BFloat16> = 0x1.FEp127;

template <class T>
T narrow(double value, std::size_t& clipped) {
  if constexpr (std::is_same_v<T, Bool>) {
    return {static_cast<std::uint8_t>(value != 0)};
  } else if constexpr (std::is_integral_v<T>) {
    using Range = std::numeric_limits<T>;
    const double whole = std::nearbyint(value);
    // The largest 64-bit integers are no doubles, but the power of two above them is.
    const double above = static_cast<double>(Range::max()) + 1;
    if (whole >= static_cast<double>(Range::min()) && whole < above) return static_cast<T>(whole);
    ++clipped;
    if (std::isnan(whole)) return 0;
    return whole < 0 ? Range::min() : Range::max();
  } else {
    if (!std::isfinite(value) || std::abs(value) <= largest_finite<T>) return round_to<T>(value);
    ++clipped;
    return round_to<T>(std::copysign(largest_finite<T>, value));
  }
}

// Finds the scale and zero point of each value.
class Quantiser {
 public:
  Quantiser(const Quantisation& quantisation, const TensorInfo& info) : of_(quantisation) {
    const std::size_t count = of_.scales.size();
    const auto axis = static_cast<std::size_t>(of_.axis);
    const bool per_axis =
        axis < info.shape.size() && std::cmp_equal(info.shape[axis], count) && count > 0;
    if (of_.zero_points.size() != count || (count != 1 && !per_axis)) {
      fail("'{}' has {} scales and {} zero points, which do not fit axis {} of its shape {}",
           info.name, count, of_.zero_points.size(), of_.axis, shape_text(info.shape));
    }
    if (count > 1) stride_ = element_count({info.shape.begin() + of_.axis + 1, info.shape.end()});
  }

  [[nodiscard]] double real(double stored, std::size_t index) const {
    const std::size_t i = entry(index);
    return (stored - of_.zero_points[i]) * of_.scales[i];
  }
  // In float32 and with ties to even, as ONNX's QuantizeLinear.
  [[nodiscard]] double stored(double real, std::size_t index) const {
    const std::size_t i = entry(index);
    const double steps = std::nearbyint(static_cast<float>(real) / of_.scales[i]);
    return steps + of_.zero_points[i];
  }

 private:
  [[nodiscard]] std::size_t entry(std::size_t index) const {
    return of_.scales.size() == 1 ? 0 : index / stride_ % of_.scales.size();
  }

  const Quantisation& of_;
  std::size_t stride_ = 1;
};

template <class Real>
void read_real(const Tensor& tensor, std::size_t first, std::span<Real> out) {
  visit_dtype(tensor.info.dtype, [&]<class T>(T) {
    const T* const stored = tensor.values<T>().data() + first;
    Real* const real = out.data();
    for (std::size_t i = 0; i < out.size(); ++i) real[i] = static_cast<Real>(widen(stored[i]));
  });
  if (!tensor.info.quantisation) return;
  const Quantiser quantiser(*tensor.info.quantisation, tensor.info);
  for (std::size_t i = 0; i < out.size(); ++i) {
    out[i] = static_cast<Real>(quantiser.real(out[i], first + i));
  }
}

// Doubles would lose the low bits on the way from one 64-bit integer type to the other.
template <class From, class To>
Bytes change_sign(const Tensor& source, std::size_t& clipped) {
  std::vector<To> values;
  values.reserve(value_count(source));
  for (const From value : source.values<From>()) {
    const auto inside = std::clamp<From>(value, 0, std::numeric_limits<std::int64_t>::max());
    clipped += inside != value ? 1 : 0;
    values.push_back(static_cast<To>(inside));
  }
  return Bytes::own(std::move(values));
}

Bytes stored_values(const Tensor& source, const TensorInfo& info, std::size_t& clipped) {
  if (!source.info.quantisation && !info.quantisation) {
    const auto types = std::pair(source.info.dtype, info.dtype);
    if (types == std::pair(DType::int64, DType::uint64)) {
      return change_sign<std::int64_t, std::uint64_t>(source, clipped);
    }
    if (types == std::pair(DType::uint64, DType::int64)) {
      return change_sign<std::uint64_t, std::int64_t>(source, clipped);
    }
  }
  std::optional<Quantiser> quantiser;
  if (info.quantisation) quantiser.emplace(*info.quantisation, info);
  return visit_dtype(info.dtype, [&]<class T>(T) {
    std::vector<T> values(value_count(source));
    std::array<double, chunk_size> chunk{};
    for (std::size_t first = 0; first < values.size(); first += chunk_size) {
      const std::size_t count = std::min(chunk_size, values.size() - first);
      read_values(source, first, std::span(chunk.data(), count));
      for (std::size_t i = 0; i < count; ++i) {
        const double value = quantiser ? quantiser->stored(chunk[i], first + i) : chunk[i];
        values[first + i] = narrow<T>(value, clipped);
      }
    }
    return Bytes::own(std::move(values));
  });
}

}  // namespace

std::string type_text(const TensorInfo& info) {
  if (!info.quantisation) return std::string(name_of(info.dtype));
  const Quantisation& q = *info.quantisation;
  if (q.scales.size() != 1 || q.zero_points.size() != 1) {
    return fmt::format("{} (a scale for each index of axis {})", name_of(info.dtype), q.axis);
  }
  return fmt::format("{} (scale {:g}, zero point {})", name_of(info.dtype), q.scales[0],
                     q.zero_points[0]);
}

std::size_t value_count(const Tensor& tensor) {
  const std::size_t size = element_size(tensor.info.dtype);
  return size == 0 ? 0 : tensor.data.size() / size;
}

void read_values(const Tensor& tensor, std::size_t first, std::span<double> out) {
  read_real(tensor, first, out);
}

void read_values(const Tensor& tensor, std::size_t first, std::span<float> out) {
  read_real(tensor, first, out);
}

double value_at(const Tensor& tensor, std::size_t index) {
  double value = 0;
  read_values(tensor, index, std::span(&value, 1));
  return value;
}

Tensor dequantise(const Tensor& tensor) {
  return tensor.info.quantisation ? cast(tensor, DType::float32) : tensor;
}

Converted convert(const Tensor& source, const TensorInfo& wanted) {
  if (source.info.dtype == DType::unsupported || wanted.dtype == DType::unsupported) {
    fail("'{}' is not of a numeric or bool type, and no other is supported",
         wanted.dtype == DType::unsupported ? wanted.name : source.info.name);
  }
  Converted result{source};
  TensorInfo& info = result.tensor.info;
  info.dtype = wanted.dtype;
  info.quantisation = wanted.quantisation;
  if (info == source.info) return result;
  if (info.dtype == source.info.dtype && !source.info.quantisation) {
    result.steps.push_back(fmt::format("taken as already quantised to {}", type_text(info)));
    return result;
  }

  result.tensor.data = stored_values(source, info, result.clipped);
  const char* verb = source.info.quantisation ? "dequantised" : "converted";
  if (info.quantisation) verb = "quantised";
  result.steps.push_back(
      fmt::format("{} from {} to {}", verb, type_text(source.info), type_text(info)));
  if (result.clipped > 0) {
    result.steps.push_back(fmt::format("{} of {} values clipped to the range of {}", result.clipped,
                                       value_count(source), name_of(info.dtype)));
  }
  return result;
}

Tensor cast(const Tensor& source, DType dtype) {
  return convert(source, {.name = source.info.name, .dtype = dtype}).tensor;
}

}  // namespace nngauge
