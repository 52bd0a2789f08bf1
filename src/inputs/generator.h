// Values that come from no file: seeded noise and constants.
#pragma once

#include "inputs/feed.h"

namespace nngauge {

inline constexpr std::size_t max_generated_values = std::size_t{1} << 28;

struct Generator {
  std::optional<std::string> constant;  // As typed, so that a large integer stays exact.
  std::optional<std::pair<double, double>> range;
};

// Reads "random", "random:LO:HI" and "const:V". Empty for all else, which is a path.
std::optional<Generator> parse_generator(std::string_view text);

struct Generated {
  Tensor tensor;
  std::string description;  // Such as "noise from 0 to 1 (seed 0)".
};

// `wanted` must be static. Each `stream` is other noise; the same is drawn on every machine and in
// either layout. Past 2^28 values it is refused.
Generated generate(const Generator& generator, const TensorInfo& wanted, std::uint64_t seed,
                   std::size_t stream);

}  // namespace nngauge
