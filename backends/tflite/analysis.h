// What follows from a model's graph without running it.
#pragma once

#include "model.h"

namespace nng::tfl {

enum class Origin : std::uint8_t {
  kConstant,  // A weight, or made of weights alone.
  kInput,
  kPlanned,  // Computed, with a size that is fixed before the run.
  kLate      // Computed; TFLite may choose its size and its memory during the run.
};

// For each tensor of the main subgraph. An operator that is not known here gives kLate.
std::vector<Origin> origins(const Model& model);

// Whether some tensor is Origin::kLate.
bool has_late_shapes(const Model& model);

// Quantised activations count for the coarsest precision too, as they lose as much.
Weights stored_weights(const Model& model);

// The tensors in which a fused recurrent layer keeps its state. Each run starts them anew.
std::vector<std::int32_t> variables(const Model& model);

// Whether one run can leave values for the next, in resource variables.
bool keeps_state(const Model& model);

// The names of the custom operators in use, each once.
std::vector<std::string> custom_operators(const Model& model);

}  // namespace nng::tfl
