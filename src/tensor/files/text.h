// Numbers as text, as programs print them and as people and spreadsheets save them. docs/inputs.md
// lists the forms.
#pragma once

#include "tensor/tensor.h"

namespace nngauge {

struct TextValues {
  Tensor values;                   // Of one axis.
  std::size_t last_line = 0;       // The line of the last value.
  std::size_t title_line = 0;      // The last line that was skipped as a title, or 0.
  std::vector<std::string> forms;  // Unusual ones that were met, such as "decimal commas".
  std::string doubt;               // If not empty, why the values must not be used, and the cure.
};

// The values are float32, float64, int64 or uint64: whichever holds every value of `dtype`. Where
// the text can be read in several ways, the number of values that are `needed` chooses.
TextValues parse_text(std::string_view text, DType dtype, std::optional<std::size_t> needed = {});

// One value a line, with the fewest digits that read back exactly.
std::string text_bytes(const Tensor& tensor);

}  // namespace nngauge
