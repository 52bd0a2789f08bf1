// Converts between ONNX Runtime's types and the plug-in interface's.
#pragma once

#include <onnxruntime_cxx_api.h>

#include <algorithm>
#include <array>

#include "nngauge/values.hpp"

namespace nng::ort {

// Indexed by ONNXTensorElementDataType.
inline constexpr std::array dtypes{
    NNG_UNSUPPORTED, NNG_FLOAT32, NNG_UINT8,       NNG_INT8,        NNG_UINT16,  NNG_INT16,
    NNG_INT32,       NNG_INT64,   NNG_UNSUPPORTED, NNG_BOOL,        NNG_FLOAT16, NNG_FLOAT64,
    NNG_UINT32,      NNG_UINT64,  NNG_UNSUPPORTED, NNG_UNSUPPORTED, NNG_BFLOAT16};

inline ONNXTensorElementDataType element_type(nng_dtype dtype) {
  return static_cast<ONNXTensorElementDataType>(std::find(dtypes.begin(), dtypes.end(), dtype) -
                                                dtypes.begin());
}

// Sets all but the name. `info` is reused from run to run, so that this allocates nothing.
inline void read_type(const OrtTensorTypeAndShapeInfo* type, TensorInfo& info) {
  const OrtApi& api = Ort::GetApi();
  ONNXTensorElementDataType element{};
  std::size_t rank = 0;
  Ort::ThrowOnError(api.GetTensorElementType(type, &element));
  Ort::ThrowOnError(api.GetDimensionsCount(type, &rank));
  info.shape.resize(rank);
  Ort::ThrowOnError(api.GetDimensions(type, info.shape.data(), rank));
  const auto index = static_cast<std::size_t>(element);
  info.dtype = index < dtypes.size() ? dtypes[index] : NNG_UNSUPPORTED;
  info.layout = rank == 4 ? NNG_NCHW : NNG_LAYOUT_UNKNOWN;
}

inline TensorInfo declared(const char* name, const Ort::TypeInfo& type) {
  TensorInfo info{.name = name, .dtype = NNG_UNSUPPORTED};
  if (type.GetONNXType() == ONNX_TYPE_TENSOR) read_type(type.GetTensorTypeAndShapeInfo(), info);
  return info;
}

// Points into `value` and `info`. Its type is NNG_UNSUPPORTED for all but a tensor of numbers.
inline nng_tensor view_of(const Ort::Value& value, TensorInfo& info) {
  info.dtype = NNG_UNSUPPORTED;
  if (value.HasValue() && value.IsTensor()) read_type(value.GetTensorTypeAndShapeInfo(), info);
  return info.view(info.dtype == NNG_UNSUPPORTED ? nullptr : value.GetTensorRawData());
}

}  // namespace nng::ort
