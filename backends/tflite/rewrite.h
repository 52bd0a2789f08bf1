// TFLite has no call that reads an inner tensor, so the model itself is changed, in memory.
#pragma once

#include <map>

#include "mapping.h"
#include "model.h"

namespace nng::tfl {

// Tensors of the main subgraph.
struct Ends {
  std::vector<std::int32_t> inputs;
  std::vector<std::int32_t> outputs;
  // Inputs that get their shape in the model. LiteRT takes none with a size of 0, which needs
  // nothing but that. And a GPU is compiled for the shapes that it finds there.
  std::map<std::int32_t, std::vector<std::int32_t>> shapes;
};

// Returns the model with the main subgraph first, with these ends, and with one signature, which
// lists them in order. It cannot turn on fp16 by itself. No weight is copied.
//
// With `bindable`, every output can live in the caller's memory: where a tensor could not, an
// operator added at the graph's end copies it.
//
// `model` was read from `file`. Call this once for a file.
std::span<const std::uint8_t> rewrite(ModelFile& file, const Model& model, const Ends& ends,
                                      bool bindable);

}  // namespace nng::tfl
