// What --expect and a reference folder say of a stream, step by step.
#pragma once

#include "inputs/inputs.h"
#include "stream/state.h"

namespace nngauge {

class ExpectedSteps {
 public:
  // Each file must hold all steps, or it is a UserError.
  ExpectedSteps(const Inputs& inputs, const Model& model, std::size_t sample, const Feed& feed,
                const std::vector<TensorInfo>& outputs, const std::vector<Carry>& carries);

  // None if nothing says what is right for this model.
  std::vector<Tensor> next();

  Notes notes;
  bool partial = false;  // As in Expected.

 private:
  void add_array(const Tensor& all, std::size_t steps);
  void add_sound(const std::filesystem::path& path, const TensorInfo& output, const Feed& feed,
                 std::optional<int> rate);

  std::vector<std::pair<Tensor, StepReader>> readers_;
};

}  // namespace nngauge
