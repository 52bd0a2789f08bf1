// TFLite has no call that reads an inner tensor, so the model itself is changed, in memory.
#pragma once

#include "mapping.h"
#include "model.h"

namespace nng::tfl {

// Returns the model with these tensors as its outputs, and with one signature, which lists the main
// subgraph's inputs and outputs in order. It cannot turn on fp16 by itself. No weight is copied.
//
// With `bindable`, every output can live in the caller's memory: where a tensor could not, an
// operator added at the graph's end copies it.
//
// `model` was read from `file`. Call this once for a file.
std::span<const std::uint8_t> rewrite(ModelFile& file, const Model& model,
                                      std::span<const std::int32_t> outputs, bool bindable);

}  // namespace nng::tfl
