// Which of a model's outputs goes back into which input, and how.
#pragma once

#include "inputs/feed.h"
#include "measure/stream.h"
#include "tensor/pairing.h"

namespace nngauge {

// A model's inputs and outputs, as they ran.
struct Ends {
  std::vector<TensorInfo> inputs;
  std::vector<TensorInfo> outputs;
  std::vector<std::pair<std::string, std::size_t>> states;  // As in its feed.
};

// `leader` has the names that --carry uses, and may be `own`. State goes by way of its layouts if
// it has run, and so has inputs. What cannot be fed back is a UserError.
std::vector<Carry> plan_carries(const Ends& own, const Ends& leader, const NameMap& carries,
                                const NameMap& map, Notes& notes);

// The warning for a model that ran with no --carry, if names and shapes suggest state.
std::optional<Note> state_warning(const std::vector<TensorInfo>& inputs,
                                  const std::vector<TensorInfo>& outputs);

}  // namespace nngauge
