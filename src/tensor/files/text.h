// Numbers as text: split by line ends, spaces, tabs, commas or semicolons, with any brackets and
// quotes, a byte order mark, blank lines, lines that start with '#', and a title.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

struct TextValues {
  Tensor values;                        // Of one axis.
  std::size_t last_line = 0;            // The line of the last value.
  std::size_t title_line = 0;           // The last line that was skipped as a title, or 0.
  std::size_t doubtful_comma_line = 0;  // Where "0,5" was read as two values but may be one, or 0.
};

// The values are float32, float64, int64 or uint64: whichever holds every value of `dtype`.
TextValues parse_text(std::string_view text, DType dtype);

// One value a line, with the fewest digits that read back exactly.
std::string text_bytes(const Tensor& tensor);

}  // namespace nngauge
