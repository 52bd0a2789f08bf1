#pragma once

#include <future>
#include <string>
#include <vector>

#include "tensor/tensor.h"

namespace nngauge {

using Notes = std::vector<std::string>;

// One model's inputs for one inference.
struct Feed {
  std::vector<Tensor> tensors;  // With the model's names, order and types, and whole shapes.
  Notes notes;                  // Every step taken, in words.
  // Of the values, and computed when first asked for. A feed that follows another has the same.
  std::shared_future<std::string> sha256;

  // For a model that follows, one for each tensor: the values before they were rounded to this
  // model's types, and the file or generator that they came from.
  std::vector<Tensor> values;
  std::vector<std::string> origins;
};

// What one model's outputs should be.
struct Expected {
  std::vector<Tensor> tensors;  // Empty if a reference folder has no file for this model.
  Notes notes;
  bool partial = false;  // Outputs that have no tensor here are not to be checked.
};

}  // namespace nngauge
