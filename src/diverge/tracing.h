// Runs a model so that it shows its inner tensors.
#pragma once

#include "diverge/trace.h"
#include "measure/runner.h"
#include "models/model.h"

namespace nngauge {

struct Traced {
  Trace trace;
  std::vector<Tensor> outputs;          // Of a run that showed nothing.
  std::vector<Tensor> exposed_outputs;  // Of the run that gave the trace.
  Remarks remarks;
  Notes notes;  // Of both runs.
};

Traced trace_model(const LoadSettings& settings, const std::vector<Tensor>& inputs,
                   const Conditions& conditions, const Control& control);

// Marks the outputs and the roles. For an ONNX model it also fills in the sources, and drops what
// does not depend on the inputs' values. If the model `is_random`, the layers that its random
// operators reach are dropped too.
void describe_reference(Traced& traced, const Model& model, bool is_random);

}  // namespace nngauge
