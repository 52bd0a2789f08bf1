// Tells what stands before the numbers of a text from a first line of data that holds a mistake.
#pragma once

#include <string_view>

namespace nngauge::text {

struct Title {
  std::size_t bytes = 0;   // Before the values: titles, comments and a label as in "out: [1, 2]".
  std::size_t breaks = 0;  // The line ends among those.
  std::size_t last_line = 0;  // The last line that is a title, or 0.
};

// A heading over a column of row numbers is a UserError, since those would pass for values.
Title find_title(std::string_view text);

}  // namespace nngauge::text
