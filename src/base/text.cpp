#include "base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

namespace nngauge {

namespace {

// The endings of a path that start after a slash, from the shortest to the whole.
std::vector<std::string_view> endings(std::string_view path) {
  std::vector<std::string_view> found;
  for (std::size_t at = path.size(); at > 1; --at) {
    if (path[at - 2] == '/') found.push_back(path.substr(at - 1));
  }
  found.push_back(path);
  return found;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view space = " \t\r\n";
  const auto first = text.find_first_not_of(space);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(space) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

std::string shell_word(const std::string& word) {
  const auto is_plain = [](unsigned char c) {
    return c >= 0x80 || std::isalnum(c) != 0 ||
           std::string_view("%+,-./:=@_").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), is_plain)) return word;
  const auto pieces = split(word, '\'');
  return "'" + join({pieces.begin(), pieces.end()}, R"('\'')") + "'";
}

std::string three_digits(double number) {
  if (number == 0) return "0";
  if (!std::isfinite(number)) return fmt::to_string(number);
  // Rounding may reach the next power of ten, as 9.996 does.
  const double magnitude = std::floor(std::log10(std::abs(number) / 0.9995));
  return fmt::format("{:.{}f}", number, static_cast<int>(std::clamp(2 - magnitude, 0.0, 9.0)));
}

std::string pairs_text(const std::map<std::string, std::string>& pairs) {
  std::vector<std::string> texts;
  texts.reserve(pairs.size());
  for (const auto& [key, value] : pairs) texts.push_back(fmt::format("{}={}", key, value));
  return join(texts, ", ");
}

std::string clean_name(std::string_view name) {
  std::string clean;
  for (const char c : name) {
    const bool continues_character = (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    if (!continues_character) clean += letter || is_digit(c) ? c : '_';
  }
  return clean;
}

std::vector<std::string> file_labels(const std::vector<std::string>& paths) {
  std::map<std::string_view, int> users;
  for (const auto path : std::set<std::string_view>(paths.begin(), paths.end())) {
    for (const auto ending : endings(path)) ++users[ending];
  }
  std::vector<std::string> labels;
  for (const auto& path : paths) {
    auto& label = labels.emplace_back();
    for (const auto ending : endings(path)) {
      label = ending;
      if (users[ending] == 1) break;
    }
  }
  return labels;
}

void add_once(std::vector<std::string>& lines, std::string line) {
  if (std::find(lines.begin(), lines.end(), line) == lines.end()) lines.push_back(std::move(line));
}

}  // namespace nngauge
