#include "tensor/tensor.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/json.h"

namespace nngauge {

std::size_t element_size(DType dtype) {
  constexpr std::array<std::size_t, enum_names(DType{}).size()> sizes{0, 4, 2, 8, 2, 1, 2,
                                                                      4, 8, 1, 2, 4, 8, 1};
  return sizes.at(static_cast<std::size_t>(dtype));
}

bool is_float(DType dtype) { return dtype >= DType::float32 && dtype <= DType::bfloat16; }

std::size_t element_count(const Shape& shape) {
  if (shape.size() > max_rank)
    fail("a tensor has {} axes; the limit is {}", shape.size(), max_rank);
  if (std::any_of(shape.begin(), shape.end(), [](std::int64_t size) { return size < 0; })) {
    fail("the shape {} has a dynamic size", shape_text(shape));
  }
  if (std::count(shape.begin(), shape.end(), 0) > 0) return 0;
  std::size_t count = 1;
  for (const std::int64_t size : shape) {
    if (static_cast<std::size_t>(size) > max_elements / count) {
      fail("the shape {} is past the limit of {} values", shape_text(shape), max_elements);
    }
    count *= static_cast<std::size_t>(size);
  }
  return count;
}

std::string shape_text(const Shape& shape) { return fmt::format("[{}]", fmt::join(shape, ",")); }

bool is_static(const TensorInfo& info) {
  return info.ranked &&
         std::all_of(info.shape.begin(), info.shape.end(), [](std::int64_t n) { return n >= 0; });
}

std::size_t byte_size(const TensorInfo& info) {
  return element_count(info.shape) * element_size(info.dtype);
}

std::string shape_or_unknown(const TensorInfo& tensor) {
  return tensor.ranked ? shape_text(tensor.shape) : "unknown";
}

std::string shapes_text(const std::vector<TensorInfo>& tensors) {
  std::string text;
  for (const auto& tensor : tensors) text += (text.empty() ? "" : ";") + shape_or_unknown(tensor);
  return text;
}

std::vector<TensorInfo> infos_of(const std::vector<Tensor>& tensors) {
  std::vector<TensorInfo> infos;
  infos.reserve(tensors.size());
  for (const Tensor& tensor : tensors) infos.push_back(tensor.info);
  return infos;
}

NNGAUGE_JSON_DEFINE(Quantisation, scales, zero_points, axis);

void to_json(Json& json, const TensorInfo& value) {
  json = {{"name", value.name},
          {"dtype", value.dtype},
          {"shape", value.ranked ? Json(value.shape) : Json()},
          {"layout", value.layout},
          {"quantisation", value.quantisation}};
}

void from_json(const Json& json, TensorInfo& value) {
  std::optional<Shape> shape;
  read_member(json, "name", value.name);
  read_member(json, "dtype", value.dtype);
  read_member(json, "shape", shape);
  read_member(json, "layout", value.layout);
  read_member(json, "quantisation", value.quantisation);
  value.ranked = shape.has_value();
  value.shape = shape.value_or(Shape{});
}

}  // namespace nngauge
