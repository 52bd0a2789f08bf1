#include "tensor/files/text_tokens.h"

#include <utf8.h>

#include <algorithm>

#include "base/text.h"

namespace nngauge::text {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

std::string_view python_name(std::string_view text) {
  return text.substr(0, text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                               "abcdefghijklmnopqrstuvwxyz0123456789_."));
}

// Unicode's NFKC would do most of this, but it also turns 10² into 102.
char32_t plain_character(char32_t c) {
  constexpr char32_t full_width_offset = U'！' - U'!';
  if (c >= U'！' && c <= U'～') return c - full_width_offset;
  switch (c) {
    case U'\u2013':
    case U'\u2212': return U'-';
    case U'\u2019': return U'\'';
    case U'\u00A0':
    case U'\u2009':
    case U'\u202F':
    case U'\u3000': return U' ';
    default: return c;
  }
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  const std::string_view line = first_line(text);
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::size_t line_of(std::string_view text, std::size_t at) {
  std::size_t line = 0;
  for (text = text.substr(0, at + 1); !text.empty(); take_line(text)) ++line;
  return line;
}

std::optional<std::string_view> spreadsheet_error(std::string_view text) {
  if (!text.starts_with('#')) return std::nullopt;
  const std::string_view word = text.substr(0, 1 + first_token(text.substr(1)).size());
  // Their names are translated, and so are known by their form.
  const bool is_shouted =
      word.size() > 3 && is_one_of(word.back(), "!?") &&
      std::none_of(word.begin(), word.end(), [](char c) { return c >= 'a' && c <= 'z'; });
  if (is_shouted || is_among(word, {"#N/A", "#NA", "#NV", "#N/D", "#N/B"})) return word;
  return std::nullopt;
}

std::string plain_characters(std::string_view text) {
  const std::string valid = utf8::replace_invalid(text);
  std::string plain;
  plain.reserve(valid.size());
  for (auto at = valid.begin(); at != valid.end();)
    utf8::append(plain_character(utf8::next(at, valid.end())), plain);
  return plain;
}

std::string usual_spelling(std::string_view word) {
  const std::string lower = lower_case(word.substr(0, 64));
  if (lower == "true" || lower == "false") return lower == "true" ? "1" : "0";
  if (lower.size() == word.size() && lower.ends_with('f') && lower.find('.') != std::string::npos &&
      lower.find('#') == std::string::npos)
    return lower.substr(0, lower.size() - 1);
  // Microsoft's C library fills these up with zeros, to as many digits as were asked for.
  const std::string sign = lower.starts_with('-') ? "-" : "";
  const std::string_view rest = std::string_view(lower).substr(sign.size());
  if (rest.starts_with("1.#inf")) return sign + "inf";
  const bool is_nan =
      rest.starts_with("1.#qnan") || rest.starts_with("1.#snan") || rest.starts_with("1.#ind");
  return is_nan ? "nan" : "";
}

std::size_t python_opening(std::string_view text) {
  constexpr std::string_view tensorflow = "<tf.Tensor:";
  if (text.starts_with(tensorflow)) return tensorflow.size();
  const std::string_view name = python_name(text);
  if (!text.substr(name.size()).starts_with('(')) return 0;
  const std::string last = lower_case(name.substr(name.rfind('.') + 1));
  const bool is_scalar =
      name.starts_with("np.float") || name.starts_with("np.int") || name.starts_with("np.uint");
  return is_scalar || is_among(last, {"tensor", "array", "matrix"}) ? name.size() + 1 : 0;
}

std::size_t python_keyword(std::string_view text) {
  const std::string_view key = python_name(text);
  if (!text.substr(key.size()).starts_with('=')) return 0;
  if (is_among(key, {"numpy", "value"})) return key.size() + 1;  // The values follow.
  if (!is_among(key, {"device", "dtype", "grad_fn", "place", "requires_grad", "shape", "size",
                      "stop_gradient"})) {
    return 0;
  }
  const std::string_view line = first_line(text);
  int depth = 0;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (depth == 0 && is_one_of(line[i], ",)")) return i;
    depth +=
        static_cast<int>(is_one_of(line[i], "([")) - static_cast<int>(is_one_of(line[i], ")]"));
  }
  return 0;
}

}  // namespace nngauge::text
