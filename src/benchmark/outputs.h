// What `compare` sets side by side: sample by sample, the tensors of a reference and of the others.
#pragma once

#include "base/control.h"
#include "inputs/settings.h"
#include "measure/conditions.h"
#include "result/comparison.h"
#include "tasks/check.h"

namespace nngauge {

// One sample. The first set is the reference's.
struct TensorSets {
  std::string name;
  std::vector<std::vector<Tensor>> sets;
  Scene scene;
  std::vector<Notes> notes;  // For each set.
};

struct Operands {
  std::vector<std::string> labels;
  std::vector<LimitRow> rows;  // For each, that of the model which gave its tensors.
  bool of_model = false;       // A model gave the reference's.
  Randomness randomness;
  std::optional<Message> doubt;
  std::size_t samples = 1;
  std::function<TensorSets(std::size_t)> read;  // Called in order.
};

Comparison compare(const Operands& operands, const Judging& judging, Task* task,
                   const Control& control);

// The first model gives the others their inputs. Nothing is timed, so they all run at once. A model
// that does not run is a ModelFailure.
Operands outputs_of_models(const std::vector<std::string>& paths, const InputSettings& settings,
                           const Conditions& conditions, const Control& control, Notes& notes);

}  // namespace nngauge
