// Decides where each of a model's inputs comes from.
#pragma once

#include <variant>

#include "inputs/sources.h"

namespace nngauge {

struct Choice {
  std::variant<Generator, std::filesystem::path, Tensor> source;
  std::string origin;         // For the user; equal origins are equal values.
  std::string remark;         // Added to the note on this input.
  std::string inputs_sha256;  // Of the dump that it comes from.
};
using Choices = std::vector<std::optional<Choice>>;  // One for each input.

inline constexpr std::string_view default_origin = "no --input";

// Only what names an input: NAME=, or a folder with a file for each.
Choices choose_named(const Sources& sources, const std::vector<TensorInfo>& inputs,
                     std::size_t sample);

// A choice for every input; seeded noise where nothing else is given.
Choices choose_all(const Sources& sources, const std::vector<TensorInfo>& inputs,
                   std::size_t sample, Notes& notes);

}  // namespace nngauge
