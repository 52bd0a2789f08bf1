// TFLite has no call that reads an inner tensor, so the model itself is changed, in memory.
#pragma once

#include "mapping.h"
#include "model.h"

namespace nng::tfl {

struct WantedOutput {
  std::int32_t tensor;
  bool copied;  // Give out a copy, which an operator added at the graph's end makes.
};

// Returns the model with these outputs and one signature, which lists the main subgraph's inputs
// and outputs in order. It cannot turn on fp16 by itself. `model` was read from `file`; call this
// once for a file. No weight is copied.
std::span<const std::uint8_t> rewrite(ModelFile& file, const Model& model,
                                      const std::vector<WantedOutput>& outputs);

}  // namespace nng::tfl
