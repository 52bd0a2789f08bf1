// Which axis of a model's inputs and outputs is the batch, which a converter has left out.
#pragma once

#include "shapes.h"

namespace ncnn_backend {

enum class BatchAxis : std::uint8_t { kAuto, kDrop, kSecond, kKeep };

struct MatShape {
  Shape sample;  // The outermost size first.
  Batch batch;
};

// Of the Mats that feed the inputs. Throws where one does not suit the model.
std::vector<MatShape> mat_shapes(const Param& param, const std::vector<nng::TensorInfo>& inputs,
                                 BatchAxis choice);

// Where a computed blob of that rank gets the batch back; empty where it does so only if it has
// several samples.
std::optional<std::size_t> batch_axis_of(const Param& param, int blob, int rank,
                                         const std::vector<MatShape>& inputs);

}  // namespace ncnn_backend
