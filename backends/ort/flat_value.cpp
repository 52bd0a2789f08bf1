#include "flat_value.h"

#include <span>

#include "formats/text_rows.h"
#include "tensors.h"

namespace nng::ort {
namespace {

FlatValue of_strings(const Ort::Value& value) {
  const auto type = value.GetTensorTypeAndShapeInfo();
  std::vector<std::string> texts(type.GetElementCount());
  for (std::size_t i = 0; i < texts.size(); ++i) texts[i] = value.GetStringTensorElement(i);
  FlatValue flat{NNG_INT32, type.GetShape(), {}, formats::kTextRowsNote};
  const auto rows = formats::text_rows({texts.begin(), texts.end()}, flat.shape);
  const auto bytes = std::as_bytes(std::span(rows));
  flat.bytes.assign(bytes.begin(), bytes.end());
  return flat;
}

// Of a tensor or a map; ONNX has no sequences of sequences.
FlatValue of_item(const Ort::Value& value) {
  const bool is_map = !value.IsTensor();
  const Ort::Value values =
      is_map ? value.GetValue(1, Ort::AllocatorWithDefaultOptions()) : Ort::Value(nullptr);
  const Ort::Value& tensor = is_map ? values : value;
  FlatValue flat;
  if (tensor.GetTensorTypeAndShapeInfo().GetElementType() == ONNX_TENSOR_ELEMENT_DATA_TYPE_STRING) {
    flat = of_strings(tensor);
  } else {
    TensorInfo info;
    const nng_tensor view = view_of(tensor, info);
    const auto* const bytes = static_cast<const std::byte*>(view.data);
    flat = {info.dtype, info.shape, {bytes, bytes + view.bytes}};
  }
  if (is_map)
    flat.how =
        "holds maps, whose values are read in the order of their keys; the keys are left out";
  return flat;
}

FlatValue of_sequence(const Ort::Value& value) {
  const auto count = static_cast<int>(value.GetCount());
  FlatValue all{NNG_FLOAT32};
  bool alike = true;
  for (int i = 0; i < count; ++i) {
    const FlatValue item = of_item(value.GetValue(i, Ort::AllocatorWithDefaultOptions()));
    if (item.dtype == NNG_UNSUPPORTED) return {};
    if (i == 0) all = {item.dtype, item.shape, {}, item.how};
    alike = alike && item.shape == all.shape;
    all.bytes.insert(all.bytes.end(), item.bytes.begin(), item.bytes.end());
  }
  all.shape.insert(all.shape.begin(), count);
  if (!alike) all.shape = {static_cast<std::int64_t>(all.bytes.size() / element_size(all.dtype))};
  if (all.how.empty()) all.how = "is a sequence, whose tensors are read one after the other";
  return all;
}

}  // namespace

FlatValue flatten(const Ort::Value& value) {
  if (!value.HasValue()) return {NNG_FLOAT32, {0}, {}, "has no value, and is read as empty"};
  const ONNXType type = value.GetTypeInfo().GetONNXType();
  if (type == ONNX_TYPE_SEQUENCE) return of_sequence(value);
  return type == ONNX_TYPE_TENSOR || type == ONNX_TYPE_MAP ? of_item(value) : FlatValue();
}

}  // namespace nng::ort
