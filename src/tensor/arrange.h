// Fits a tensor to the shape that a model, or another tensor, has for the same values.
//
// In order: as it is; with a batch axis added or dropped; with the channel axis moved between first
// and last (ranks 3 to 5); with other axes of size 1 added or dropped. Shapes decide, and layouts
// only settle what shapes leave open. Only a flat source (of rank 1, or unranked) is reshaped
// freely. An unranked source that has values gives their count as its shape.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

// Seen as [outer, rows, columns], the values become [outer, columns, rows].
struct Transposition {
  std::size_t rows = 1;
  std::size_t columns = 1;
};

struct Arrangement {
  Shape shape;  // What the source becomes; dynamic only where both sides are.
  std::optional<Transposition> transposition;
  std::vector<std::string> steps;  // Such as "batch axis added: [3,8,8] to [1,3,8,8]".
};

// Empty where the source does not fit. Either side may have dynamic sizes or be unranked.
std::optional<Arrangement> plan_arrangement(const TensorInfo& source, const TensorInfo& wanted);

struct Arranged {
  Tensor tensor;  // With the source's name. The values are copied only if they move.
  std::vector<std::string> steps;
};

// Empty where the source does not fit, so that the caller can name the file and the cure.
std::optional<Arranged> arrange(const Tensor& source, const TensorInfo& wanted);

// The same bytes or moved ones; `transposition` must divide the count of values.
Bytes transpose(const Tensor& source, Transposition transposition);

}  // namespace nngauge
