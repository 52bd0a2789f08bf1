// On x86, MNN's quantised operators hold an int8 value as that value plus 128, and nothing undoes
// this at a model's inputs and outputs. On Arm they hold it as it is.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace formats {
class FlatTable;
}

namespace mnn_backend {

#if defined(__x86_64__) || defined(__i386__)
inline constexpr bool kShiftsInt8 = true;
#else
inline constexpr bool kShiftsInt8 = false;
#endif

struct Int8Ends {
  std::set<std::string> shifted;  // The tensors whose 8-bit values a quantised operator meets.
  bool is_cast = false;           // A Cast reads one of them, and knows nothing of the shift.
  bool feeds_float_convolution = false;  // An int8 input does.
};

// `inputs` are the model's 8-bit ones. Every operator's tensor numbers must have been checked.
Int8Ends find_int8_ends(const formats::FlatTable& net, const std::set<std::string>& inputs);

// From either form to the other.
void flip_int8(const void* values, std::size_t count, std::vector<unsigned char>& flipped);

}  // namespace mnn_backend
