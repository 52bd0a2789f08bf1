// Finds which of a model's tensors is which of the reference's, without looking at their values.
#pragma once

#include <utility>

#include "tensor/tensor.h"

namespace nngauge {

// What `--map` states: a name in the model, and its name in the reference.
using NameMap = std::vector<std::pair<std::string, std::string>>;

struct TensorPair {
  std::size_t own = 0;
  std::size_t reference = 0;

  bool operator==(const TensorPair&) const = default;
};

// All numbers are indexes into the two lists.
struct Pairing {
  std::vector<TensorPair> pairs;  // In the reference's order.
  std::vector<std::size_t> unpaired_own;
  std::vector<std::size_t> unpaired_references;
  std::vector<std::string> steps;  // One for each pair whose names differ.
};

// Pairs by `map`, by name, by name as converters change it, by a shape that only one tensor on each
// side fits (see arrange.h), and then the last one left on each side. Entries of `map` for names
// that `own` lacks are ignored. What stays ambiguous is a UserError that names `--map`.
// `noun` is "input" or "output", for the messages.
Pairing pair_tensors(const std::vector<TensorInfo>& own, const std::vector<TensorInfo>& references,
                     const NameMap& map, std::string_view noun);

}  // namespace nngauge
