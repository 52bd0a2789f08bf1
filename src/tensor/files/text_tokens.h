// The pieces of a text of numbers, for the files that read one.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace nngauge::text {

inline constexpr std::string_view separators = " \t\r\n,;[](){}\"'`#";

inline constexpr auto separator_table = [] {
  std::array<bool, 256> table{};
  for (const char c : separators) table.at(static_cast<unsigned char>(c)) = true;
  return table;
}();

inline bool is_separator(char c) { return separator_table[static_cast<unsigned char>(c)]; }

inline bool is_one_of(char c, std::string_view set) {
  return set.find(c) != std::string_view::npos;
}

inline std::string_view first_token(std::string_view text) {
  return text.substr(0, text.find_first_of(separators));
}

inline std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

// Takes the first line and its end off `text`.
std::string_view take_line(std::string_view& text);

// The line in which text[at] lies, from 1.
std::size_t line_of(std::string_view text, std::size_t at);

// What a spreadsheet writes in place of a value, such as #N/A, if the text starts with that. Taken
// for a comment, it would hide the rest of its line.
std::optional<std::string_view> spreadsheet_error(std::string_view text);

// With ASCII in place of typographic minus signs and spaces, and of full-width characters.
std::string plain_characters(std::string_view text);

// What other programs' words for a value mean: True, 0.5f or 1.#QNAN. Empty for any other.
std::string usual_spelling(std::string_view word);

// The length of "tensor(", "np.float32(" or the like at the start of the text, or 0.
std::size_t python_opening(std::string_view text);

// The same for "dtype=float32", "grad_fn=<AddBackward0>" and the like.
std::size_t python_keyword(std::string_view text);

}  // namespace nngauge::text
