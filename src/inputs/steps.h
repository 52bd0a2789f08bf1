// Where the steps of a stream come from: a sound, an array with one more axis, or noise.
#pragma once

#include "inputs/samples.h"

namespace nngauge {

// What a file or a generator gives one input.
struct InputValues {
  Tensor first;
  StepSource source;  // Null where all steps get the same.
  std::size_t steps = 0;
};

// So many steps a stream has if no file gives it any.
inline constexpr std::size_t generated_steps = 64;

// With --hop in steps, and else as a whole. `feed` gets the notes and the rate.
InputValues sound_values(const std::filesystem::path& path, const TensorInfo& wanted,
                         const StreamSettings& settings, Feed& feed);

// Steps along its first axis, if it has one more than `wanted`. Else it stays whole.
InputValues array_values(const Tensor& array, const TensorInfo& wanted, Feed& feed);

// The steps of the input that add_input has just made of `values.first`, fitted in the same way.
void add_steps(Feed& feed, const InputValues& values, const TensorInfo& wanted,
               const std::string& origin);

// Once all its inputs are there. `noise` gives a step's values for those that are generated.
using NoiseInputs = std::map<std::size_t, std::function<Tensor(std::size_t step)>>;
void finish_stream(Feed& feed, const StreamSettings& settings, const NoiseInputs& noise);

// The feed with all steps of its stepped inputs, under one more leading axis.
Feed with_all_steps(Feed feed);

// A flag that applies to nothing is a UserError. `known` has the ends of all models.
void check_stream_flags(const SampleSet& set, const ModelInfo& known);
void check_carries(const StreamSettings& settings, const ModelInfo& of_reference);

}  // namespace nngauge
