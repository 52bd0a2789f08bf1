// One loaded model, given one set of inputs after the other. Nothing is timed.
#pragma once

#include <functional>
#include <memory>

#include "measure/runner.h"
#include "measure/stream.h"

namespace nngauge {

struct SequencePlan {
  LoadSettings settings;
  std::size_t count = 0;
  // Called for each index below `count`, in order, and perhaps long before those outputs are due.
  std::function<std::vector<Tensor>(std::size_t)> inputs;
  Conditions conditions;
  // With this, all is one load. The first inputs are those to load the model with, and give no
  // outputs; the others are blocks of steps.
  std::optional<StreamPlan> stream;
};

class Sequence {
 public:
  virtual ~Sequence() = default;
  // The outputs for the next inputs. A UserError, also one from SequencePlan::inputs, comes with
  // the call that it belongs to, and ends the sequence.
  virtual std::vector<Tensor> next() = 0;
};

// On this machine. The model is loaded again only where the inputs' shapes change, or if it
// keeps state.
std::unique_ptr<Sequence> local_sequence(SequencePlan plan, Control control);

}  // namespace nngauge
