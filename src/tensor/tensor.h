#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "base/enum.h"
#include "base/json_fwd.h"

namespace nngauge {

// In the order of nng_dtype.
enum class DType : std::uint8_t {
  unsupported,
  float32,
  float16,
  float64,
  bfloat16,
  int8,
  int16,
  int32,
  int64,
  uint8,
  uint16,
  uint32,
  uint64,
  boolean
};
constexpr auto enum_names(DType) {
  return std::array{"unsupported", "float32", "float16", "float64", "bfloat16", "int8",   "int16",
                    "int32",       "int64",   "uint8",   "uint16",  "uint32",   "uint64", "bool"};
}
std::size_t element_size(DType dtype);
bool is_float(DType dtype);

// Where the channel axis is said to be. Shapes decide first; this settles what they leave open.
enum class Layout : std::uint8_t { unknown, nchw, nhwc };
constexpr auto enum_names(Layout) { return std::array{"unknown", "NCHW", "NHWC"}; }

using Shape = std::vector<std::int64_t>;
inline constexpr std::int64_t dynamic_size = -1;
inline constexpr std::size_t max_rank = 16;
inline constexpr std::size_t max_elements = std::size_t{1} << 31;

// Throws a UserError for a dynamic size, or past max_rank or max_elements.
std::size_t element_count(const Shape& shape);
// "[1,3,224,224]"
std::string shape_text(const Shape& shape);

// real = scale * (stored - zero point): one pair for the tensor, or one for each index of `axis`.
struct Quantisation {
  std::vector<float> scales;
  std::vector<std::int32_t> zero_points;
  int axis = 0;

  bool operator==(const Quantisation&) const = default;
};
NNGAUGE_JSON_DECLARE(Quantisation);

struct TensorInfo {
  std::string name;
  DType dtype = DType::float32;
  Shape shape;
  Layout layout = Layout::unknown;
  std::optional<Quantisation> quantisation;
  bool ranked = true;  // False where a model or a file states no shape; in JSON that is null.

  bool operator==(const TensorInfo&) const = default;
};
NNGAUGE_JSON_DECLARE(TensorInfo);

// True if the shape is stated and has no dynamic size.
bool is_static(const TensorInfo& info);
std::size_t byte_size(const TensorInfo& info);

// The most digits that any number of a text file has. A value may be half of the last one off.
struct Digits {
  int decimals = 0;  // After the point, so 1.5e-3 has 4.
  int significant = 0;
};

// Dense, row-major values in the machine's byte order, aligned for their type. Cheap to copy.
struct Tensor {
  TensorInfo info;
  Bytes data;
  std::optional<Digits> digits;  // Where the values were rounded for printing.

  // T is the C++ type that stores info.dtype.
  template <class T>
  [[nodiscard]] std::span<const T> values() const {
    return {reinterpret_cast<const T*>(data.data()), data.size() / sizeof(T)};
  }
};

std::vector<TensorInfo> infos_of(const std::vector<Tensor>& tensors);

// "[1,3,224,224]", or "unknown" where none is stated.
std::string shape_or_unknown(const TensorInfo& tensor);

// "[1,3,224,224];[1]"
std::string shapes_text(const std::vector<TensorInfo>& tensors);

}  // namespace nngauge
