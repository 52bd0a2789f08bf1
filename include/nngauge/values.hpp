// Owning C++ forms of the plug-in interface's values, for use inside a plug-in.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "nngauge/plugin.h"

namespace nng {

// Becomes NNG_FAILED, as does any other exception.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Becomes NNG_UNAVAILABLE.
struct Unavailable : Error {
  using Error::Error;
};

// How a file stores its weights.
struct Weights {
  nng_precision coarsest = NNG_FP32;
  std::vector<std::pair<nng_precision, std::uint64_t>> tensors;  // With their numbers of values.

  // A tensor with fewer than two axes is a bias or a scale, and counts for `coarsest` alone.
  template <class Sizes = std::vector<std::int64_t>>
  void add(nng_precision stored, const Sizes& shape = {}) {
    coarsest = std::max(coarsest, stored);
    std::uint64_t values = 1;
    for (const auto size : shape)
      values *= static_cast<std::uint64_t>(std::max<std::int64_t>(size, 0));
    if (shape.size() >= 2) tensors.emplace_back(stored, values);
  }
};

constexpr std::size_t element_size(nng_dtype dtype) {
  switch (dtype) {
    case NNG_INT8:
    case NNG_UINT8:
    case NNG_BOOL: return 1;
    case NNG_FLOAT16:
    case NNG_BFLOAT16:
    case NNG_INT16:
    case NNG_UINT16: return 2;
    case NNG_FLOAT32:
    case NNG_INT32:
    case NNG_UINT32: return 4;
    case NNG_FLOAT64:
    case NNG_INT64:
    case NNG_UINT64: return 8;
    case NNG_UNSUPPORTED: break;
  }
  return 0;
}

struct TensorInfo {
  std::string name;
  nng_dtype dtype = NNG_FLOAT32;
  nng_layout layout = NNG_LAYOUT_UNKNOWN;
  std::vector<std::int64_t> shape;
  bool ranked = true;  // False where the model states no shape.
  std::vector<float> scales;
  std::vector<std::int32_t> zero_points;  // As many as scales.
  std::int32_t scale_axis = 0;

  static TensorInfo from(const nng_tensor& t) {
    TensorInfo info;
    info.name = t.name;
    info.dtype = t.dtype;
    info.layout = t.layout;
    info.ranked = t.rank >= 0;
    if (info.ranked) info.shape.assign(t.shape, t.shape + t.rank);
    info.scales.assign(t.scales, t.scales + t.scale_count);
    info.zero_points.assign(t.zero_points, t.zero_points + t.scale_count);
    info.scale_axis = t.scale_axis;
    return info;
  }

  // Of a shape with no dynamic size.
  [[nodiscard]] std::size_t element_count() const {
    std::size_t count = 1;
    for (const std::int64_t size : shape) count *= static_cast<std::size_t>(size);
    return count;
  }
  [[nodiscard]] std::size_t byte_size() const { return element_count() * element_size(dtype); }

  // Points into this object.
  [[nodiscard]] nng_tensor view(const void* data = nullptr) const {
    return {name.c_str(),
            dtype,
            layout,
            ranked ? static_cast<std::int32_t>(shape.size()) : -1,
            shape.data(),
            static_cast<std::int32_t>(scales.size()),
            scale_axis,
            scales.data(),
            zero_points.data(),
            data,
            data != nullptr ? byte_size() : 0};
  }
};

struct LoadRequest {
  std::string path;
  std::string device;
  int threads;
  bool fp16;
  nng_observe observe;
  std::map<std::string, std::string> options;
  std::vector<TensorInfo> inputs;
  std::string work_dir;

  explicit LoadRequest(const nng_load_request& r)
      : path(r.path),
        device(r.device),
        threads(r.threads),
        fp16(r.precision == NNG_FP16),
        observe(r.observe),
        work_dir(r.work_dir) {
    for (std::size_t i = 0; i < r.option_count; ++i) options[r.options[i].key] = r.options[i].value;
    for (std::size_t i = 0; i < r.input_count; ++i) inputs.push_back(TensorInfo::from(r.inputs[i]));
  }
};

// For the lines of a recipe.
inline std::string literal(bool value) { return value ? "true" : "false"; }
inline std::string capitals(std::string text) {
  for (char& c : text) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return text;
}

// One `--option`, declared once for `probe` and for reading. The host refuses other keys, and
// values outside `choices`.
struct Option {
  const char* key;
  const char* fallback;
  const char* choices;
  const char* help;

  [[nodiscard]] std::string in(const LoadRequest& request) const {
    const auto given = request.options.find(key);
    return given == request.options.end() ? fallback : given->second;
  }
};

}  // namespace nng
