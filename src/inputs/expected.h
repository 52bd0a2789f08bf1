// Reads what --expect and a reference folder say that a model's outputs should be.
#pragma once

#include "inputs/samples.h"

namespace nngauge {

struct Expected {
  std::vector<Tensor> tensors;  // Empty if a reference folder has no file for this model.
  Notes notes;
  bool partial = false;  // Outputs that have no tensor here are not to be checked.
  // Of a stream: the files of those tensors that have no values yet, by the tensor's name.
  std::map<std::string, std::filesystem::path> sounds;
};

// `outputs` are as they ran: raw and text files take their type and shape from them.
Expected read_expected(const SampleSet& set, const std::filesystem::path& model,
                       const std::vector<TensorInfo>& outputs, std::size_t sample);

}  // namespace nngauge
