// What a model's inputs and operators are for, as far as its names and its graph tell.
#pragma once

#include "models/model.h"

namespace nngauge {

// The small integer inputs that say how much of a sequence is valid. `file` is the model's own.
std::set<std::string> length_inputs(const Model& model, const Bytes& file);

// By any runtime's name for the operator.
bool draws_random_numbers(const std::string& operator_type);
bool has_random_operators(const ModelInfo& info);

// Whether one inference leaves values inside the runtime for the next.
inline bool keeps_state(const ModelInfo& info) {
  return info.operators.contains("ASSIGN_VARIABLE");
}

}  // namespace nngauge
