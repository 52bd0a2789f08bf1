#include "tensor/files/text_marks.h"

#include <algorithm>
#include <tuple>

#include "base/text.h"
#include "tensor/files/text_tokens.h"

namespace nngauge::text {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view number_characters = "0123456789.,+-eE";

// A line end stands for what lies beyond the text, also before its start.
char character(std::string_view text, std::size_t at) { return at < text.size() ? text[at] : '\n'; }

bool has(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

bool is_between_digits(std::string_view text, std::size_t at) {
  return is_digit(character(text, at - 1)) && is_digit(character(text, at + 1));
}

std::size_t digits_from(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(digits, at), text.size()) - at;
}

// Calls `visit(start, length)` for each run of the characters of numbers outside comments, until
// that returns false. Commas at a run's ends are not part of it.
template <class Visit>
void for_each_word(std::string_view text, const Visit& visit) {
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '#' && character(text, at - 1) != '.') {
      at += first_line(text.substr(at)).size();
    } else if (text[at] == ',' || !is_one_of(text[at], number_characters)) {
      ++at;
    } else {
      const std::size_t end = std::min(text.find_first_not_of(number_characters, at), text.size());
      if (!visit(at, text.find_last_not_of(',', end - 1) + 1 - at)) return;
      at = end;
    }
  }
}

// Whether the word is one number with these marks.
bool is_number_with(std::string_view word, char decimal_mark, char group_mark) {
  std::size_t at = is_one_of(word[0], "+-") ? 1 : 0;
  const std::size_t leading = digits_from(word, at);
  const bool may_group = leading >= 1 && leading <= 3 && word[at] != '0';
  at += leading;
  while (may_group && character(word, at) == group_mark && digits_from(word, at + 1) == 3) at += 4;
  if (character(word, at) == decimal_mark) at += 1 + digits_from(word, at + 1);
  if (is_one_of(character(word, at), "eE")) {
    at += is_one_of(character(word, at + 1), "+-") ? 2 : 1;
    at += digits_from(word, at);
  }
  return at == word.size();
}

// Nobody writes the whole numbers -0 or 05.
bool cannot_be_a_list(std::string_view word) {
  const std::size_t zero = word.find(",0");
  return word.starts_with("-0,") ||
         (zero != std::string_view::npos && is_digit(character(word, zero + 2)));
}

// Whether semicolons or tabs stand between the values of a line, as in a spreadsheet's table.
bool has_cells(std::string_view text) {
  for (std::size_t at = 0; (at = text.find_first_of(";\t", at)) != std::string_view::npos; ++at) {
    if (!is_one_of(character(text, at - 1), "\r\n\t ") &&
        !is_one_of(character(text, text.find_first_not_of(' ', at + 1)), "\r\n\t;#"))
      return true;
  }
  return false;
}

bool is_enclosed(std::string_view text, std::size_t start, std::size_t length,
                 std::string_view opening, std::string_view closing) {
  const std::size_t margin = character(text, start - 1) == '(' ? 1 : 0;
  return is_one_of(character(text, start - 1 - margin), opening) &&
         is_one_of(character(text, start + length + margin), closing);
}

struct Commas {
  std::size_t first = std::string_view::npos;  // Where the first word with a comma starts,
  std::size_t length = 0;                      // and its length.
  bool only_quoted = false;                    // All other commas part values.
  bool may_part = true;
  bool may_be_decimal = true;
  bool may_group = true;
};

// Of the words in quotes, or of all. None is found if one shows that its commas part values.
Commas commas_of(std::string_view text, bool only_quoted) {
  Commas commas{.only_quoted = only_quoted, .may_part = !only_quoted};
  bool all_below_one = true;
  for_each_word(text, [&](std::size_t start, std::size_t length) {
    const std::string_view word = text.substr(start, length);
    if (word.find_first_of(digits) == std::string_view::npos) return true;
    const bool decimal = is_number_with(word, ',', '.');
    if (!has(word, ',') || (only_quoted && !is_enclosed(text, start, length, "\"", "\""))) {
      commas.may_be_decimal &= decimal || !has(word, '.');
      return true;
    }
    const bool groups = is_number_with(word, '.', ',');
    if ((!decimal && !groups) || is_enclosed(text, start, length, "[{", "]}")) {
      commas.first = std::string_view::npos;
      return false;
    }
    if (commas.first == std::string_view::npos)
      std::tie(commas.first, commas.length) = std::pair(start, length);
    commas.may_be_decimal &= decimal;
    commas.may_group &= groups;
    commas.may_part &= !cannot_be_a_list(word);
    all_below_one &= word.starts_with("0,");
    return true;
  });
  // [1,2; 3,4] is a matrix in MATLAB.
  if (commas.first != std::string_view::npos && (all_below_one || !has(text, '[')) &&
      has_cells(text))
    commas.may_part = false;
  return commas;
}

// As in 5;4.000, where semicolons suggest decimal commas, and only large numbers have a point.
Commas points_between_thousands(std::string_view text) {
  Commas points{.may_group = false};
  bool has_whole = false;
  bool may_group = has(text, ';');
  for_each_word(text, [&](std::size_t start, std::size_t length) {
    const std::string_view word = text.substr(start, length);
    if (word.find_first_of(digits) == std::string_view::npos) return may_group;
    may_group = may_group && is_number_with(word, ',', '.');
    has_whole = has_whole || !has(word, '.');
    if (has(word, '.') && points.first == std::string_view::npos)
      std::tie(points.first, points.length) = std::pair(start, length);
    return may_group;
  });
  return may_group && has_whole && has_cells(text) ? points : Commas();
}

Commas commas_of(std::string_view text) {
  std::size_t comma = text.find(',');
  while (comma != std::string_view::npos && !is_between_digits(text, comma))
    comma = text.find(',', comma + 1);
  if (comma == std::string_view::npos) return points_between_thousands(text);
  const Commas quoted = has(text, '"') ? commas_of(text, true) : Commas();
  return quoted.first != std::string_view::npos ? quoted : commas_of(text, false);
}

std::string with_points(std::string_view text, const Commas& commas, char decimal_mark) {
  const char group_mark = decimal_mark == ',' ? '.' : ',';
  std::string plain;
  std::size_t done = 0;
  for_each_word(text, [&](std::size_t start, std::size_t length) {
    const std::string_view word = text.substr(start, length);
    if (commas.only_quoted && has(word, ',') && !is_enclosed(text, start, length, "\"", "\""))
      return true;
    plain += text.substr(done, start - done);
    for (const char c : word) {
      if (c != group_mark) plain += c == decimal_mark ? '.' : c;
    }
    done = start + length;
    return true;
  });
  return plain.append(text.substr(done));
}

// The places of the spaces and apostrophes between digits, if all of them could part thousands.
std::vector<std::size_t> group_gaps(std::string_view text) {
  std::vector<std::size_t> gaps;
  if (!has(text, ' ') && !has(text, '\'')) return gaps;
  for_each_word(text, [&](std::size_t start, std::size_t length) {
    const std::size_t end = start + length;
    if (!is_one_of(character(text, end), " '") || !is_between_digits(text, end)) return true;
    const std::size_t before = text.find_last_not_of(digits, end - 1);
    const bool goes_on = !gaps.empty() && gaps.back() == before;
    const bool starts =
        end - before <= 4 && text[before + 1] != '0' && !is_one_of(character(text, before), ".eE");
    if ((goes_on || starts) && digits_from(text, end + 1) == 3) {
      gaps.push_back(end);
      return true;
    }
    gaps.clear();
    return false;
  });
  return gaps;
}

// Rows such as "101 202 303" are not worth a doubt.
bool are_rows_of_integers(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (line.empty() || line.starts_with('#')) continue;
    if (!has(line, ' ') || line.find_first_of(".,") != std::string_view::npos) return false;
  }
  return true;
}

void add_comma_readings(const Reading& base, std::string_view written, Readings& readings) {
  const std::string_view text = base.text ? *base.text : written;
  const Commas commas = commas_of(text);
  if (commas.first == std::string_view::npos || commas.may_part) readings.all.push_back(base);
  if (commas.first == std::string_view::npos) return;
  if (readings.first.empty()) {
    readings.first = text.substr(commas.first, commas.length);
    readings.line = line_of(text, commas.first);
  }
  const auto add = [&](char decimal_mark, const char* step) {
    readings.all.push_back({with_points(text, commas, decimal_mark),
                            base.step + (base.step.empty() ? "" : " and ") + step});
  };
  if (commas.may_be_decimal)
    add(',', has(text.substr(commas.first, commas.length), ',') ? "decimal commas"
                                                                : "points between thousands");
  if (commas.may_group) add('.', "commas between thousands");
}

}  // namespace

Readings readings_of(std::string_view text) {
  Readings readings;
  const std::vector<std::size_t> gaps = group_gaps(text);
  const bool must_join =
      !gaps.empty() &&
      (text[gaps[0]] == '\'' || (!has(text, '[') && (has_cells(text) || has(text, '"'))));
  if (!must_join) add_comma_readings({}, text, readings);
  if (!must_join && (gaps.empty() || has(text, '[') || are_rows_of_integers(text))) return readings;

  const std::size_t start = text.find_last_not_of(digits, gaps[0] - 1) + 1;
  readings.first = text.substr(start, gaps[0] + 4 - start);
  readings.line = line_of(text, start);
  std::string joined;
  std::size_t done = 0;
  for (const std::size_t gap : gaps) {
    joined += text.substr(done, gap - done);
    done = gap + 1;
  }
  add_comma_readings({joined.append(text.substr(done)), "gaps between thousands"}, text, readings);
  return readings;
}

std::optional<std::size_t> line_with_gap(std::string_view text) {
  // A list in brackets may be wrapped anywhere.
  if (has(text, '[') || has(text, '{') || (has(text, ')') && has(text, '='))) return std::nullopt;
  const std::size_t first_mark = text.find_first_of(",;\t");
  if (first_mark == std::string_view::npos) return std::nullopt;
  const char mark = text[first_mark];
  struct Row {
    std::size_t line = 0;
    std::size_t cells = 0;
    std::size_t values = 0;
  };
  Row last;
  for (std::size_t line = 1; !text.empty(); ++line) {
    Row row{line};
    bool is_filled = false;
    for (const char c : take_line(text)) {
      if (c == '#') break;
      if (c == mark) {
        ++row.cells;
        is_filled = false;
      } else if (!is_filled && !is_separator(c)) {
        ++row.values;
        is_filled = true;
      }
    }
    if (row.values == 0) continue;
    if (last.line != 0 && row.cells == last.cells && row.values != last.values)
      return row.values < last.values ? row.line : last.line;
    last = row;
  }
  return std::nullopt;
}

}  // namespace nngauge::text
