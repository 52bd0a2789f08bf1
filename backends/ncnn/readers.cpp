#include "readers.h"

#include <algorithm>

namespace ncnn_backend {

bool is_one_of(const Layer& layer, std::initializer_list<std::string_view> types) {
  return std::find(types.begin(), types.end(), layer.type) != types.end();
}

bool only_moves_values(const Layer& layer) {
  return is_one_of(layer, {"Split", "Noop", "Reshape", "Flatten", "Squeeze", "ExpandDims",
                           "Permute", "Crop", "Slice"});
}

bool keeps_shape(const Layer& layer) {
  return layer.bottoms.size() == 1 &&
         is_one_of(layer, {"Split", "Noop", "BinaryOp", "UnaryOp", "BatchNorm", "Scale", "Clip"});
}

std::vector<Reader> all_readers(const Param& param, int blob, bool (*skips)(const Layer&)) {
  std::vector<Reader> found;
  std::vector<int> open{blob};
  while (!open.empty()) {
    const int next = open.back();
    open.pop_back();
    if (param.blobs[next].reader < 0) continue;
    const Layer& layer = param.layers[param.blobs[next].reader];
    const bool first = layer.bottoms.front() == next;
    if (first && skips(layer)) {
      open.insert(open.end(), layer.tops.begin(), layer.tops.end());
    } else {
      found.push_back({&layer, first});
    }
  }
  return found;
}

std::vector<const Layer*> readers(const Param& param, int blob, bool (*skips)(const Layer&)) {
  std::vector<const Layer*> found;
  for (const Reader& reader : all_readers(param, blob, skips)) {
    if (reader.first) found.push_back(reader.layer);
  }
  return found;
}

}  // namespace ncnn_backend
