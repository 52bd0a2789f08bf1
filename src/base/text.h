#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nngauge {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

// ASCII letters only; all other bytes stay.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);

// Keeps empty pieces; the pieces point into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

// Quoted, where a POSIX shell needs that to read it as one word of text.
std::string shell_word(const std::string& word);

// Appends `line` unless it is there already.
void add_once(std::vector<std::string>& lines, std::string line);

}  // namespace nngauge
