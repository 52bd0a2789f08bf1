// Text as people see it. All but `printable` take text that is printable already.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nngauge::report {

// Valid UTF-8 on one line. Line ends and tabs become spaces; other characters that steer a
// terminal or reorder text are spelt out, as in \x1b; bytes that are not UTF-8 become U+FFFD.
std::string printable(std::string_view text);

// In columns of a terminal, where a Chinese character takes two.
std::size_t width_of(std::string_view text);

// Breaks at spaces, and inside a word only if it is wider than a line. Gives at least one line.
std::vector<std::string> wrap(std::string_view text, std::size_t width);

// Cuts the middle out of each name that is too wide, such that different names stay different.
// Names that no cut keeps apart stay whole.
std::vector<std::string> shorten(const std::vector<std::string>& names, std::size_t width);

}  // namespace nngauge::report
