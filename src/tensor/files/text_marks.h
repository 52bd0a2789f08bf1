// A comma or a space between digits may part two values, or lie inside one: 0,5 and 1 234.5.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nngauge::text {

struct Reading {
  // With decimal points and no marks between thousands, on the same lines. Empty: as written.
  std::optional<std::string> text;
  std::string step;  // What was taken to be so, in words.
};

struct Readings {
  std::vector<Reading> all;  // None where the text mixes decimal marks.
  std::string first;         // The first number that they differ in,
  std::size_t line = 0;      // and its line.
};

// Every way to read the text that it does not itself rule out.
Readings readings_of(std::string_view text);

// The first line of a table that has an empty cell where the row beside it has a value.
std::optional<std::size_t> line_with_gap(std::string_view text);

}  // namespace nngauge::text
