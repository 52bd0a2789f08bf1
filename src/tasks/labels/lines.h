#pragma once

#include <optional>
#include <string>
#include <vector>

namespace nngauge {

struct TextLine {
  std::size_t number = 0;  // From 1.
  std::vector<std::string> fields;
  bool by_spaces = false;  // Then a name with a space in it is several fields.
};

// The lines of a table that are not empty or a # comment. Fields are split by tabs, semicolons or
// commas, whichever its last line has first, and else by spaces; quotes around them are dropped.
std::vector<TextLine> read_lines(const std::string& path);

std::optional<double> number_in(const std::string& field);

}  // namespace nngauge
