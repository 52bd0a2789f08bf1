// Splits a text and parses each number in one pass. A CSV library has one separator, and copies
// each cell: with libcsv and fast_float, one value a line takes 2.1 to 3.0 times as long.
#pragma once

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "tensor/files/decimal.h"
#include "tensor/files/text_digits.h"
#include "tensor/files/text_tokens.h"

namespace nngauge::text {

// Reads the token at `at` and returns its end, or null if it is no number that T holds.
template <class T>
const char* parse_number(const char* at, const char* end, T& value) {
  if (*at == '+' && end - at > 1 && at[1] != '-') ++at;
  const auto is_whole_token = [end](auto result) {
    return result.ec == std::errc{} && (result.ptr == end || is_separator(*result.ptr));
  };
  if constexpr (std::is_floating_point_v<T>) {
    // The sign is handled without a branch. Signs are unpredictable, and a branch costs a third of
    // the time.
    const bool negative = *at == '-';
    at += static_cast<int>(negative);
    if (at == end || *at == '-') return nullptr;
    fast_float::from_chars_result result{decimal::parse(at, end, value), {}};
    if (result.ptr == nullptr) result = fast_float::from_chars(at, end, value);
    if (!is_whole_token(result)) return nullptr;
    value *= static_cast<T>(1 - 2 * static_cast<int>(negative));
    return std::isinf(value) && is_digit(result.ptr[-1]) ? nullptr : result.ptr;
  } else {
    if (const auto result = std::from_chars(at, end, value); is_whole_token(result)) {
      return result.ptr;
    }
    // numpy.savetxt writes integers as 3.000e+00.
    double real = 0;
    const char* const next = parse_number(at, end, real);
    constexpr double exact = 0x1p53;
    if (next == nullptr || real != std::trunc(real) || real > exact ||
        real < (std::is_signed_v<T> ? -exact : 0)) {
      return nullptr;
    }
    value = static_cast<T>(real);
    return next;
  }
}

[[noreturn]] inline void refuse_bracketed(std::size_t line) {
  fail(
      "line {}: a number in round brackets may be a negative one. Write it with or without a minus",
      line);
}

// The values on a range of whole lines.
template <class T>
struct Piece {
  std::vector<T> values;
  std::size_t last_line = 0;  // Of the last value.
  std::size_t breaks = 0;
  bool has_marks = false;  // It holds more than numbers and line ends.
  DigitCount digits;
  std::size_t bracketed = 0;       // Values such as (0.5), which are taken as negative,
  std::size_t bracketed_line = 0;  // and the line of the first.
};

template <class T>
class Scanner {
 public:
  // `room_bytes` is the size of all the text whose values will go into this piece.
  Scanner(std::string_view text, DType dtype, std::size_t first_line, std::size_t room_bytes)
      : start_(std::to_address(text.begin())),
        at_(start_),
        end_(std::to_address(text.end())),
        dtype_(dtype),
        line_(first_line) {
    // This is enough for most files, and memory that is never touched costs nothing.
    piece_.values.reserve(std::min(room_bytes / 8, max_elements));
  }

  // The path of a plain number must be one loop with no call, so the rest is kept out of line.
  [[gnu::flatten]] Piece<T> scan() && {
    while (at_ != end_) {
      if (!is_separator(*at_)) {
        read_token();
      } else if (*at_ == '\n') {
        ++at_;
        ++line_;
      } else {
        pass_separator();
      }
    }
    piece_.breaks = line_ - 1;
    return std::move(piece_);
  }

 private:
  [[nodiscard]] std::string_view rest() const {
    return {at_, static_cast<std::size_t>(end_ - at_)};
  }

  // The last character before this place that is none of `blanks`.
  [[nodiscard]] char previous(std::string_view blanks) const {
    const std::string_view read(start_, static_cast<std::size_t>(at_ - start_));
    const std::size_t last = read.find_last_not_of(blanks);
    return last == std::string_view::npos ? '\n' : read[last];
  }

  void pass_separator() {
    const char c = *at_;
    piece_.has_marks |= c != '\r';
    if (c == '#') return pass_comment();
    if (c == '(' && read_bracketed()) return;
    ++at_;
    if (c == '\r' && (at_ == end_ || *at_ != '\n')) ++line_;
    if (c == ',' || c == ';') ++delimiters_;
    if (c == ')' || c == ']') delimiters_ = 0;
  }

  [[gnu::noinline]] void pass_comment() {
    if (const auto error = spreadsheet_error(rest())) {
      fail("line {}: {:?} is a spreadsheet's mark for a missing value. Put a number there", line_,
           *error);
    }
    if (piece_.last_line == line_ && !is_separator(at_[-1])) refuse("#");
    at_ += first_line(rest()).size();
  }

  // Accountants write -0.5 as (0.5).
  [[gnu::noinline]] bool read_bracketed() {
    T value{};
    const char* const close = end_ - at_ > 2 ? parse_number(at_ + 1, end_, value) : nullptr;
    if (close == nullptr || close == end_ || *close != ')' || at_[1] == '-') return false;
    const std::string_view after(close + 1, static_cast<std::size_t>(end_ - close - 1));
    const std::size_t next = after.find_first_not_of(' ');
    constexpr std::string_view cell_ends = "\r\n\t,;\"";
    if (std::is_unsigned_v<T> || !is_one_of(previous(" "), cell_ends) ||
        (next != std::string_view::npos && !is_one_of(after[next], cell_ends))) {
      refuse_bracketed(line_);
    }
    if (piece_.bracketed++ == 0) piece_.bracketed_line = line_;
    piece_.digits.add({at_ + 1, static_cast<std::size_t>(close - at_ - 1)});
    keep(T{0} - value, close + 1);
    return true;
  }

  void read_token() {
    T value{};
    const char* const next = parse_number(at_, end_, value);
    if (next == nullptr || (next != end_ && *next == '#')) [[unlikely]]
      return read_word();
    if (std::is_floating_point_v<T> && !piece_.digits.is_settled())
      piece_.digits.add({at_, static_cast<std::size_t>(next - at_)});
    keep(value, next);
  }

  void keep(T value, const char* next) {
    if (delimiters_ > 1 && piece_.last_line == line_) {
      fail("line {}: a value is missing between two separators. Put a number there", line_);
    }
    if (piece_.values.size() == max_elements) fail("it holds more than {} values", max_elements);
    piece_.values.push_back(value);
    piece_.last_line = line_;
    delimiters_ = 0;
    at_ = next;
  }

  [[gnu::noinline]] void read_word() {
    if (pass_python()) return;
    std::string_view token = first_token(rest());
    if (const std::string_view after = rest().substr(token.size()); after.starts_with('#'))
      token = rest().substr(0, token.size() + 1 + first_token(after.substr(1)).size());
    const std::string spelling = usual_spelling(token);
    T value{};
    const char* const end = spelling.data() + spelling.size();
    if (spelling.empty() || parse_number(spelling.data(), end, value) != end) refuse(token);
    if (std::is_floating_point_v<T>) piece_.digits.add(spelling);
    keep(value, at_ + token.size());
  }

  bool pass_python() {
    std::size_t length = python_opening(rest());
    if (length == 0 && is_one_of(previous(" \r\n"), ",(:")) length = python_keyword(rest());
    if (length == 0 && first_token(rest()) == ">" && previous("") == ')') length = 1;
    if (length == 0) return false;
    at_ += length;
    delimiters_ = 0;
    return true;
  }

  [[noreturn]] void refuse(std::string_view token) const {
    if (token == "...") {
      fail(
          "line {}: \"...\" stands for values that were not printed. Save them all, as with "
          "numpy.save",
          line_);
    }
    fail(
        "line {}: {:?} is not a number that {} holds ({} values were read before it). Correct it{}",
        line_, token.substr(0, 40), std::is_integral_v<T> ? "an integer type" : name_of(dtype_),
        piece_.values.size(), piece_.values.empty() ? ", or start its line with #" : "");
  }

  const char* start_;
  const char* at_;
  const char* end_;
  DType dtype_;
  std::size_t line_;
  std::size_t delimiters_ = 0;  // Commas and semicolons since the last value.
  Piece<T> piece_;
};

}  // namespace nngauge::text
