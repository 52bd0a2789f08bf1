#pragma once

#include <map>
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

// Three significant digits, with no exponent. No digit before the point is rounded away.
std::string three_digits(double number);

// "a=1, b=2"
std::string pairs_text(const std::map<std::string, std::string>& pairs);

// Every character but ASCII letters and digits becomes '_'.
std::string clean_name(std::string_view name);

// Each path's last part, with as many folders before it as tell it from the other paths.
std::vector<std::string> file_labels(const std::vector<std::string>& paths);

// Appends `line` unless it is there already.
void add_once(std::vector<std::string>& lines, std::string line);

}  // namespace nngauge
