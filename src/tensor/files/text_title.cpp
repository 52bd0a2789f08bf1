#include "tensor/files/text_title.h"

#include <fast_float/fast_float.h>

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "tensor/files/text_tokens.h"

namespace nngauge::text {
namespace {

constexpr std::size_t max_title_lines = 5;
constexpr std::size_t max_title_bytes = 1U << 20U;
using Pieces = std::vector<std::string_view>;

// Those that are not empty.
Pieces pieces_of(std::string_view line, std::string_view marks) {
  Pieces pieces;
  while (!line.empty()) {
    const std::string_view piece = line.substr(0, line.find_first_of(marks));
    if (!trim(piece).empty()) pieces.push_back(trim(piece));
    line.remove_prefix(std::min(piece.size() + 1, line.size()));
  }
  return pieces;
}

Pieces words_of(std::string_view line) { return pieces_of(line, std::string(separators) + ":="); }

bool is_number(std::string_view word) {
  if (word.starts_with('+')) word.remove_prefix(1);
  double value = 0;
  const char* const end = std::to_address(word.end());
  const auto read = fast_float::from_chars(std::to_address(word.begin()), end, value);
  return read.ec == std::errc() && read.ptr == end;
}

bool is_fraction(std::string_view word) {
  return word.find('.') != std::string_view::npos && is_number(word);
}

bool has_digit(std::string_view text) { return std::any_of(text.begin(), text.end(), is_digit); }

// Any character beyond ASCII counts as one.
std::ptrdiff_t letters_in(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](unsigned char c) {
    return c >= 0xC0 || ((c | 0x20U) >= 'a' && (c | 0x20U) <= 'z');
  });
}

// A number, one with a slip in it such as O.5 or $5, or a word that stands in for a missing one.
bool is_meant_as_value(std::string_view cell) {
  constexpr auto stand_ins = std::to_array<std::string_view>(
      {"n/a", "na", "n.a.", "<na>", "null", "none", "nil", "missing", "true", "false", "..."});
  if (std::count(stand_ins.begin(), stand_ins.end(), lower_case(cell)) > 0) return true;
  const std::ptrdiff_t letters = letters_in(cell);
  if (!has_digit(cell)) return is_number(cell) || (letters == 0 && cell.size() < 3);
  return is_number(cell) || letters == 0 ||
         (letters == 1 && cell.find_first_of(".O") != std::string_view::npos &&
          !cell.starts_with('v'));
}

bool names_a_shape(std::string_view line) {
  const std::string lower = lower_case(line);
  return lower.find("shape") != std::string_view::npos ||
         lower.find("size") != std::string_view::npos ||
         lower.find("dim") != std::string_view::npos;
}

// Takes out sizes in brackets, whose commas part no cells.
std::string without_sizes(std::string line) {
  for (std::size_t open = 0; (open = line.find_first_of("[(", open)) != std::string_view::npos;
       ++open) {
    const std::size_t close = line.find_first_not_of("0123456789,x -", open + 1);
    if (close != std::string_view::npos && is_one_of(line[close], "])"))
      line.replace(open, close + 1 - open, close + 1 - open, ' ');
  }
  return line;
}

bool is_title(std::string_view written, bool follows_title) {
  if (written.size() > max_title_bytes) return false;
  const std::string line = plain_characters(written);
  const std::string_view from_word =
      std::string_view(line).substr(std::min(line.find_first_not_of(separators), line.size()));
  const std::size_t after_sign = from_word.find_first_not_of("+-.");
  if (after_sign != std::string_view::npos && is_digit(from_word[after_sign])) return false;
  const std::string_view first = first_token(from_word);
  if (python_opening(from_word) > 0 || (letters_in(first) > 0 && is_meant_as_value(first)))
    return false;
  // A row of units may hold only dashes.
  if (follows_title && line.find_first_not_of("-,;\t\" ") == std::string_view::npos) return true;

  const Pieces words = words_of(line);
  const auto fractions = std::count_if(words.begin(), words.end(), is_fraction);
  if (fractions == 0 && names_a_shape(line)) return true;
  const std::string unsized = without_sizes(line);
  const Pieces cells = pieces_of(unsized, ",;\t\"[]");
  if (std::any_of(cells.begin(), cells.end(), is_meant_as_value)) return false;
  // "Scores above 0.5 only" is a title, and "about 0.5" is none.
  return fractions == 0 ||
         (fractions == 1 && cells.size() == 1 && words.size() > 2 && !is_fraction(words.back()));
}

// The length of "out:" or "x =" where values follow it in its line, or 0.
std::size_t label_length(std::string_view line, bool is_last) {
  const std::size_t mark = line.find_first_of(":=");
  if (mark == std::string_view::npos) return 0;
  const std::string_view label = line.substr(0, mark);
  const Pieces named = words_of(label);
  if (letters_in(label) == 0 || label.find_first_of("<,;\t") != std::string_view::npos ||
      python_opening(trim(label)) > 0 || std::any_of(named.begin(), named.end(), is_fraction)) {
    return 0;
  }
  const std::string_view rest = trim(line.substr(mark + 1));
  if (python_opening(rest) > 0) return mark + 1;
  const Pieces words = words_of(rest.substr(0, max_title_bytes));
  if (words.empty() || !is_number(words[0])) return 0;
  const auto fractions = std::count_if(words.begin(), words.end(), is_fraction);
  // Whole numbers in brackets are a shape, unless nothing follows them.
  const bool is_list = rest.starts_with('[') && (fractions > 0 || !rest.ends_with(']') ||
                                                 (is_last && !names_a_shape(label)));
  return is_list || fractions > 1 ? mark + 1 : 0;
}

void refuse_row_numbers(std::string_view heading, std::string_view first_row, std::size_t line) {
  constexpr std::string_view marks = ",;\t";
  const std::size_t end = heading.find_first_of(marks);
  const std::size_t row_end = first_row.find_first_of(marks);
  if (end == std::string_view::npos || row_end == std::string_view::npos) return;
  const auto bare = [](std::string_view cell) {
    std::string text = lower_case(cell);
    std::erase_if(text, [](char c) { return c == '"' || c == ' '; });
    return text;
  };
  const std::string name = bare(heading.substr(0, end));
  const std::string first = bare(first_row.substr(0, row_end));
  if ((first == "0" || first == "1") &&
      (name.empty() || name == "unnamed:0" || name == "index" || name == "idx" || name == "id")) {
    fail("line {}: the first column numbers the rows. Remove it, as pandas does with index=False",
         line);
  }
}

}  // namespace

Title find_title(std::string_view text) {
  Title title;
  std::string_view heading;
  std::string_view rest = text;
  for (std::size_t titles = 0; !rest.empty(); ++title.breaks) {
    // A text of one long line is not walked to its end.
    const std::size_t start = std::min(rest.find_first_not_of(" \t,;\"`"), rest.size());
    if (start < rest.size() && (is_digit(rest[start]) || rest[start] == '[')) {
      const std::string_view after = rest.substr(start + 1, 1);
      if (rest[start] != '[' || letters_in(after) == 0) break;
    }
    const std::string_view line = take_line(rest);
    const std::string_view content = line.substr(start);
    if (spreadsheet_error(content)) break;
    if (!content.empty() && !content.starts_with('#')) {
      if (const std::size_t label = label_length(line, trim(rest).empty()); label > 0) {
        title.bytes += label;
        break;
      }
      if (titles == max_title_lines || !is_title(line, titles > 0)) break;
      ++titles;
      title.last_line = title.breaks + 1;
      heading = line;
    }
    title.bytes = text.size() - rest.size();
  }
  refuse_row_numbers(heading, first_line(text.substr(title.bytes, 64)), title.last_line);
  return title;
}

}  // namespace nngauge::text
