// Decides what each input of a model is fed. Nothing else does.
//
// One model of a job leads: the reference, or else the first that --input applies to. Each of its
// inputs takes the first of these that has something for it:
//   1. --input NAME=, or a file of its name in the folder that --input gives;
//   2. --input with no name: a file or a bundle, and then a generator;
//   3. the reference folder, where 0.5 stands in for a missing file;
//   4. seeded noise.
// The input of a --carry takes zeros in place of all but rule 1 and a bundle. Where a sound is fed,
// an input that is named for the sample rate takes that before noise.
// The other models follow. Their inputs get the leader's values, unless rule 1 gives them others.
#pragma once

#include <variant>

#include "inputs/samples.h"

namespace nngauge {

// An index into the leader's inputs.
struct LeadersInput {
  std::size_t index = 0;
};

struct Origin {
  std::variant<Generator, std::filesystem::path, Tensor, LeadersInput> source;
  std::string text;           // For the user. Equal texts mean equal values.
  std::string inputs_sha256;  // Of the dump that it comes from.
  // For a follower's input with values of its own: the input that the leader has in its place.
  std::optional<LeadersInput> beside;
};

inline constexpr std::string_view default_origin = "no --input";
inline constexpr std::string_view state_origin = "--carry";

// One for each input.
std::vector<Origin> leaders_origins(const SampleSet& set, const std::vector<TensorInfo>& inputs,
                                    std::size_t sample, Notes& notes);
std::vector<Origin> followers_origins(const SampleSet& set, const std::vector<TensorInfo>& inputs,
                                      std::size_t sample, const Feed& leader, Notes& notes);

}  // namespace nngauge
