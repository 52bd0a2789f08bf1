// Reads an output that is no tensor of numbers as one, so that it can be checked like the others.
#pragma once

#include <onnxruntime_cxx_api.h>

#include "nngauge/values.hpp"

namespace nng::ort {

struct FlatValue {
  nng_dtype dtype = NNG_UNSUPPORTED;  // Stays so for what has no such form, such as float8.
  std::vector<std::int64_t> shape;
  std::vector<std::byte> bytes;
  std::string how;  // For the user; it follows the output's name.
};

// Strings become rows of bytes, and a map its values in the order of its keys. The items of a
// sequence are stacked, or joined end to end where their shapes differ.
FlatValue flatten(const Ort::Value& value);

}  // namespace nng::ort
