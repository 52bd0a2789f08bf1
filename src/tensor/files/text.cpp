#include "tensor/files/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "tensor/convert.h"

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
bool is_digit(char c) { return c >= '0' && c <= '9'; }

// Reads the token at `at` and returns its end, or null if it is no number that T holds.
template <class T>
const char* parse_number(const char* at, const char* end, T& value) {
  if (*at == '+' && end - at > 1 && at[1] != '-') ++at;
  const auto is_whole_token = [end](auto result) {
    return result.ec == std::errc{} && (result.ptr == end || is_separator(*result.ptr));
  };
  if constexpr (std::is_floating_point_v<T>) {
    const auto result = fast_float::from_chars(at, end, value);
    if (!is_whole_token(result)) return nullptr;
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

// A title starts with a word. A line with several fractions is data with a stray word in it.
bool is_title(std::string_view line) {
  const auto start = line.find_first_not_of("+-.");
  if (start < line.size() && is_digit(line[start])) return false;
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
  return fractions < 2;
}

// Where the first comma between digits is, if every such comma could be a decimal comma.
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

template <class T>
class Scanner {
 public:
  Scanner(std::string_view text, DType dtype)
      : at_(std::to_address(text.begin())), end_(std::to_address(text.end())), dtype_(dtype) {}

  TextValues scan() && {
    while (at_ != end_) {
      if (is_separator(*at_)) {
        pass_separator();
      } else {
        read_token();
      }
    }
    const auto count = static_cast<std::int64_t>(values_.size());
    result_.values = {{.dtype = dtype_, .shape = {count}}, Bytes::own(std::move(values_))};
    return std::move(result_);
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
      if (result_.last_line == line_ && !is_separator(at_[-2])) refuse("#");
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
    if (delimiters_ > 1 && result_.last_line == line_) {
      fail("line {}: a value is missing between two separators", line_);
    }
    if (values_.size() == values_.capacity()) make_room();
    values_.push_back(value);
    result_.last_line = line_;
    delimiters_ = 0;
    at_ = next;
  }

  void skip_title(std::string_view token) {
    const std::string_view line = first_line(rest());
    if (!values_.empty() || ++titles_ > max_title_lines || !is_title(line)) refuse(token);
    result_.title_line = line_;
    at_ += line.size();
  }

  void make_room() {
    if (values_.empty()) {
      const std::string_view all = rest();
      if (const auto comma = find_doubtful_comma(all); comma != std::string_view::npos) {
        const auto breaks = std::count(all.begin(), all.begin() + comma, '\n');
        result_.doubtful_comma_line = line_ + static_cast<std::size_t>(breaks);
      }
    }
    if (values_.size() >= max_elements) fail("it holds more than {} values", max_elements);
    values_.reserve(std::max<std::size_t>(1024, 2 * values_.size()));
  }

  [[noreturn]] void refuse(std::string_view token) const {
    fail("line {}: {:?} is not a number that {} holds ({} values were read before it). Correct it",
         line_, token.substr(0, 40), std::is_integral_v<T> ? "an integer type" : name_of(dtype_),
         values_.size());
  }

  const char* at_;
  const char* end_;
  DType dtype_;
  std::size_t line_ = 1;
  std::size_t titles_ = 0;
  std::size_t delimiters_ = 0;  // Commas and semicolons since the last value.
  std::vector<T> values_;
  TextValues result_;
};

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
    case DType::float32: return Scanner<float>(text, wide).scan();
    case DType::float64: return Scanner<double>(text, wide).scan();
    case DType::uint64: return Scanner<std::uint64_t>(text, wide).scan();
    default: return Scanner<std::int64_t>(text, wide).scan();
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
