#include "profile/numbers.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>

#include "base/text.h"

namespace nngauge {
namespace {

// Removes the thousands separators, each of which must be followed by three digits. fast_float,
// which parses the result, does not know them.
std::optional<std::string> ungrouped(std::string_view cell, char decimal_mark) {
  std::string number;
  for (std::size_t i = 0; i < cell.size(); ++i) {
    if (is_digit(cell[i]) || std::string_view("eE+-").find(cell[i]) != std::string_view::npos) {
      number += cell[i];
    } else if (cell[i] == decimal_mark) {
      number += '.';
    } else {
      const std::size_t end = std::min(cell.find_first_not_of("0123456789", i + 1), cell.size());
      const bool parts_groups = std::string_view(".,' ").find(cell[i]) != std::string_view::npos &&
                                i > 0 && end - i == 4 && number.find('.') == std::string::npos;
      if (!parts_groups) return std::nullopt;
    }
  }
  return number;
}

}  // namespace

std::optional<char> proven_mark(std::string_view number) {
  const std::size_t last = number.find_last_of(".,");
  if (last == std::string_view::npos) return std::nullopt;
  const char mark = number[last];
  const std::size_t first = number.find_first_of(".,");
  if (first != last) {
    const char other = mark == '.' ? ',' : '.';
    return number[first] == mark ? other : mark;
  }
  const bool could_be_a_group =
      number.size() - last == 4 && last >= 1 && last <= 3 && number.front() != '0';
  return could_be_a_group ? std::nullopt : std::optional(mark);
}

std::optional<std::int64_t> thousandths(std::string_view cell, char decimal_mark) {
  const auto number = ungrouped(cell, decimal_mark);
  if (!number) return std::nullopt;
  const char* const end = number->data() + number->size();
  double value = 0;
  const auto read = fast_float::from_chars(number->data(), end, value);
  if (read.ec != std::errc() || read.ptr != end || value < 0 || value > 9e15) return std::nullopt;
  if (number->find_first_of("eE") != std::string::npos) return std::llround(value * 1000);

  std::int64_t whole = 0;
  double fraction = 0;
  fast_float::from_chars(std::from_chars(number->data(), end, whole).ptr, end, fraction);
  return whole * 1000 + std::llround(fraction * 1000);
}

}  // namespace nngauge
