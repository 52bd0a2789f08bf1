#include "tensor/files/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <future>
#include <thread>

#include "base/error.h"
#include "base/text.h"
#include "tensor/convert.h"
#include "tensor/files/decimal.h"

namespace nngauge {
namespace {

constexpr std::size_t max_title_lines = 3;
constexpr std::string_view separators = " \t\r\n,;[](){}\"'#";

constexpr auto separator_table = [] {
  std::array<bool, 256> table{};
  for (const char c : separators) table.at(static_cast<unsigned char>(c)) = true;
  return table;
}();

bool is_separator(char c) { return separator_table[static_cast<unsigned char>(c)]; }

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

std::string_view first_token(std::string_view text) {
  return text.substr(0, text.find_first_of(separators));
}

std::string_view first_line(std::string_view text) {
  return text.substr(0, text.find_first_of("\r\n"));
}

// A spreadsheet writes one of these in place of a value. Taken for a comment, it would hide the
// rest of its line.
std::optional<std::string_view> spreadsheet_error(std::string_view after_hash) {
  for (const std::string_view error : {"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"}) {
    if (after_hash.starts_with(error.substr(1))) return error;
  }
  return std::nullopt;
}

// A title starts with a word. If the line also holds fractions, it is data with a stray word in it.
bool is_title(std::string_view line) {
  const auto start = line.find_first_not_of("+-.");
  if (start < line.size() && is_digit(line[start])) return false;
  const bool has_cells = line.find_first_of(",;\t") != std::string_view::npos;
  int fractions = 0;
  for (bool first = true; !line.empty(); first = false) {
    const std::string_view token = first_token(line);
    double value = 0;
    if (!token.empty() && parse_number(std::to_address(token.begin()), std::to_address(token.end()),
                                       value) != nullptr) {
      if (first) return false;
      if (token.find('.') != std::string_view::npos) ++fractions;
    }
    line.remove_prefix(std::min(token.size() + 1, line.size()));
  }
  return fractions < (has_cells ? 1 : 2);
}

// Finds the first comma between digits, but only if every such comma could be a decimal comma.
std::size_t find_doubtful_comma(std::string_view values) {
  std::size_t first = std::string_view::npos;
  bool token_has_comma = false;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const char c = values[i];
    if (c == '.' || c == ']') return std::string_view::npos;
    if (c == ',' && i > 0 && i + 1 < values.size() && is_digit(values[i - 1]) &&
        is_digit(values[i + 1])) {
      if (token_has_comma) return std::string_view::npos;
      token_has_comma = true;
      first = std::min(first, i);
    } else if (is_separator(c)) {
      token_has_comma = false;
    }
  }
  return first;
}

// The values on a range of whole lines. Line numbers count from the start of that range.
template <class T>
struct Piece {
  std::vector<T> values;
  const char* first_value = nullptr;
  std::size_t first_line = 0;  // Of the first value, and of the last.
  std::size_t last_line = 0;
  std::size_t title_line = 0;
  std::size_t breaks = 0;
};

// Splits the text and parses each number in one pass. A CSV library has one separator, and copies
// each cell: with libcsv and fast_float, one value a line takes 2.1 to 3.0 times as long.
template <class T>
class Scanner {
 public:
  // `room_bytes` is the size of all the text whose values will go into this piece.
  Scanner(std::string_view text, DType dtype, std::size_t room_bytes)
      : at_(std::to_address(text.begin())), end_(std::to_address(text.end())), dtype_(dtype) {
    // This is enough for most files, and memory that is never touched costs nothing.
    piece_.values.reserve(std::min(room_bytes / 8, max_elements));
  }

  Piece<T> scan() && {
    while (at_ != end_) {
      if (is_separator(*at_)) {
        pass_separator();
      } else {
        read_token();
      }
    }
    piece_.breaks = line_ - 1;
    return std::move(piece_);
  }

 private:
  [[nodiscard]] std::string_view rest() const {
    return {at_, static_cast<std::size_t>(end_ - at_)};
  }

  void pass_separator() {
    const char c = *at_++;
    if (c == '\n' || (c == '\r' && (at_ == end_ || *at_ != '\n'))) {
      ++line_;
    } else if (c == ',' || c == ';') {
      ++delimiters_;
    } else if (c == '#') {
      if (piece_.last_line == line_ && !is_separator(at_[-2])) refuse("#");
      if (const auto error = spreadsheet_error(rest())) refuse(*error);
      at_ += first_line(rest()).size();
    }
  }

  void read_token() {
    T value{};
    const char* next = parse_number(at_, end_, value);
    if (next == nullptr) {
      const std::string_view token = first_token(rest());
      const std::string word = lower_case(token.substr(0, 6));
      if (word != "true" && word != "false") return skip_title(token);
      value = word == "true" ? 1 : 0;
      next = at_ + token.size();
    }
    if (delimiters_ > 1 && piece_.last_line == line_) {
      fail("line {}: a value is missing between two separators", line_);
    }
    if (piece_.values.empty()) {
      piece_.first_value = at_;
      piece_.first_line = line_;
    }
    if (piece_.values.size() == max_elements) fail("it holds more than {} values", max_elements);
    piece_.values.push_back(value);
    piece_.last_line = line_;
    delimiters_ = 0;
    at_ = next;
  }

  void skip_title(std::string_view token) {
    const std::string_view line = first_line(rest());
    if (!piece_.values.empty() || ++titles_ > max_title_lines || !is_title(line)) refuse(token);
    piece_.title_line = line_;
    at_ += line.size();
  }

  [[noreturn]] void refuse(std::string_view token) const {
    fail("line {}: {:?} is not a number that {} holds ({} values were read before it). Correct it",
         line_, token.substr(0, 40), std::is_integral_v<T> ? "an integer type" : name_of(dtype_),
         piece_.values.size());
  }

  const char* at_;
  const char* end_;
  DType dtype_;
  std::size_t line_ = 1;
  std::size_t titles_ = 0;
  std::size_t delimiters_ = 0;  // Commas and semicolons since the last value.
  Piece<T> piece_;
};

// Scans the text on all cores. It gives nothing for a small text, and for one with an error, since
// only a scan from the start can give that error's line.
template <class T>
std::optional<Piece<T>> scan_in_pieces(std::string_view text, DType dtype) {
  constexpr std::size_t min_piece_bytes = 1U << 20U;
  const std::size_t count =
      std::min<std::size_t>(std::thread::hardware_concurrency(), text.size() / min_piece_bytes);
  if (count < 2 || text.size() > max_elements) return std::nullopt;
  const std::size_t whole_size = text.size();
  std::vector<std::future<Piece<T>>> scans;
  while (!text.empty()) {
    const std::size_t size = std::min(text.find('\n', whole_size / count), text.size() - 1) + 1;
    scans.push_back(std::async(std::launch::async, [dtype, lines = text.substr(0, size),
                                                    room = scans.empty() ? whole_size : size] {
      return Scanner<T>(lines, dtype, room).scan();
    }));
    text.remove_prefix(size);
  }
  try {
    Piece<T> all = scans.front().get();
    for (auto& scan : std::span(scans).subspan(1)) {
      const Piece<T> piece = scan.get();
      if (all.values.empty() || piece.title_line != 0) return std::nullopt;
      all.values.insert(all.values.end(), piece.values.begin(), piece.values.end());
      if (!piece.values.empty()) all.last_line = all.breaks + piece.last_line;
      all.breaks += piece.breaks;
    }
    return all;
  } catch (const UserError&) {
    return std::nullopt;
  }
}

template <class T>
TextValues scan(std::string_view text, DType dtype) {
  std::optional<Piece<T>> all = scan_in_pieces<T>(text, dtype);
  if (!all) all = Scanner<T>(text, dtype, text.size()).scan();
  const TensorInfo info{.dtype = dtype, .shape = {std::ssize(all->values)}};
  TextValues result{{info, Bytes::own(std::move(all->values))}, all->last_line, all->title_line};
  if (all->first_value == nullptr) return result;
  const std::string_view values(all->first_value, std::to_address(text.end()));
  if (const auto comma = find_doubtful_comma(values); comma != std::string_view::npos) {
    const auto breaks = std::count(values.begin(), values.begin() + comma, '\n');
    result.doubtful_comma_line = all->first_line + static_cast<std::size_t>(breaks);
  }
  return result;
}

DType wide_type(DType dtype) {
  if (dtype == DType::float64 || dtype == DType::uint64) return dtype;
  return is_float(dtype) ? DType::float32 : DType::int64;
}

template <class T>
std::string lines_of(const Tensor& tensor) {
  std::string text;
  for (const T value : tensor.values<T>()) fmt::format_to(std::back_inserter(text), "{}\n", value);
  return text;
}

}  // namespace

TextValues parse_text(std::string_view text, DType dtype) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.substr(0, 256).find('\0') != std::string_view::npos) {
    fail("it is binary or UTF-16, not plain text. Save it as UTF-8, or name raw data .bin");
  }
  switch (const DType wide = wide_type(dtype)) {
    case DType::float32: return scan<float>(text, wide);
    case DType::float64: return scan<double>(text, wide);
    case DType::uint64: return scan<std::uint64_t>(text, wide);
    default: return scan<std::int64_t>(text, wide);
  }
}

std::string text_bytes(const Tensor& tensor) {
  const Tensor wide = cast(tensor, wide_type(tensor.info.dtype));
  switch (wide.info.dtype) {
    case DType::float32: return lines_of<float>(wide);
    case DType::float64: return lines_of<double>(wide);
    case DType::uint64: return lines_of<std::uint64_t>(wide);
    default: return lines_of<std::int64_t>(wide);
  }
}

}  // namespace nngauge
