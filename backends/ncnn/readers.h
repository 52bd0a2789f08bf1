// Walks from a blob to the layers that tell something about it.
#pragma once

#include <initializer_list>
#include <string_view>

#include "param.h"

namespace ncnn_backend {

bool is_one_of(const Layer& layer, std::initializer_list<std::string_view> types);

bool only_moves_values(const Layer& layer);
bool keeps_shape(const Layer& layer);

struct Reader {
  const Layer* layer;
  bool first;  // The blob is its first input.
};

// The nearest layers after a blob for which `skips` does not hold.
std::vector<Reader> all_readers(const Param& param, int blob, bool (*skips)(const Layer&));
// Those that have it as their first input.
std::vector<const Layer*> readers(const Param& param, int blob, bool (*skips)(const Layer&));

}  // namespace ncnn_backend
