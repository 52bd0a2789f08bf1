#include "report/display.h"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

#include "base/text.h"

namespace nngauge::report {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

// Controls, direction marks, line separators, and the two characters that XML forbids.
constexpr std::array<Range, 7> unprintable{{{0x00, 0x1f},
                                            {0x7f, 0x9f},
                                            {0x61c, 0x61c},
                                            {0x200e, 0x200f},
                                            {0x2028, 0x202e},
                                            {0x2066, 0x2069},
                                            {0xfffe, 0xffff}}};

// The main blocks of Unicode's East Asian Width. wcwidth() would depend on the locale.
constexpr std::array<Range, 12> wide{{{0x1100, 0x115f},
                                      {0x2e80, 0x303e},
                                      {0x3041, 0xa4cf},
                                      {0xac00, 0xd7a3},
                                      {0xf900, 0xfaff},
                                      {0xfe30, 0xfe6f},
                                      {0xff01, 0xff60},
                                      {0xffe0, 0xffe6},
                                      {0x1f300, 0x1f64f},
                                      {0x1f680, 0x1f6ff},
                                      {0x1f900, 0x1faff},
                                      {0x20000, 0x3fffd}}};
constexpr std::array<Range, 5> combining{
    {{0x300, 0x36f}, {0x200b, 0x200d}, {0x3099, 0x309a}, {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}}};

bool among(char32_t character, const auto& ranges) {
  return std::any_of(ranges.begin(), ranges.end(), [&](const Range& range) {
    return character >= range.first && character <= range.last;
  });
}

std::size_t character_width(char32_t character) {
  if (character < 0x300) return 1;
  if (among(character, combining)) return 0;
  return among(character, wide) ? 2 : 1;
}

// The longest start of the text that fits.
std::string_view head(std::string_view text, std::size_t width) {
  const auto* end = text.begin();
  for (std::size_t used = 0; end != text.end(); utf8::next(end, text.end())) {
    used += character_width(utf8::peek_next(end, text.end()));
    if (used > width) break;
  }
  return {text.begin(), end};
}

// The longest end of the text that fits.
std::string_view tail(std::string_view text, std::size_t width) {
  const auto* start = text.end();
  for (std::size_t used = 0; start != text.begin();) {
    const auto* before = start;
    used += character_width(utf8::prior(before, text.begin()));
    if (used > width) break;
    start = before;
  }
  return {start, text.end()};
}

std::string cut(std::string_view name, std::size_t width, std::size_t head_width) {
  if (width_of(name) <= width) return std::string(name);
  const auto start = head(name, head_width);
  return fmt::format("{}…{}", start, tail(name, width - 1 - width_of(start)));
}

// The head nearest to the middle whose cuts differ from each other and from those `taken`.
std::optional<std::size_t> telling_head(const std::set<std::string>& names, std::size_t width,
                                        const std::set<std::string>& taken) {
  const auto tells = [&](std::size_t head_width) {
    std::set<std::string> cuts;
    return std::all_of(names.begin(), names.end(), [&](const std::string& name) {
      const auto short_name = cut(name, width, head_width);
      return !taken.contains(short_name) && cuts.insert(short_name).second;
    });
  };
  const std::size_t middle = (width - 1) / 2;
  for (std::size_t step = 0; step <= middle; ++step) {
    if (tells(middle - step)) return middle - step;
    if (tells(middle + step)) return middle + step;
  }
  return std::nullopt;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  for (const char32_t character : utf8::utf8to32(utf8::replace_invalid(text))) {
    const auto code = static_cast<std::uint32_t>(character);
    if (character == '\n' || character == '\r' || character == '\t') {
      shown += ' ';
    } else if (among(character, unprintable)) {
      shown += code < 0x100 ? fmt::format("\\x{:02x}", code) : fmt::format("\\u{:04x}", code);
    } else {
      utf8::append(character, shown);
    }
  }
  return shown;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  for (const auto* at = text.begin(); at != text.end();) {
    width += character_width(utf8::next(at, text.end()));
  }
  return width;
}

std::vector<std::string> wrap(std::string_view text, std::size_t width) {
  std::vector<std::string> lines;
  while (true) {
    auto line = head(text, std::max<std::size_t>(width, 2));
    if (line.size() == text.size()) break;
    const auto space = text.substr(0, line.size() + 1).rfind(' ');
    if (space != std::string_view::npos && space > 0) line = text.substr(0, space);
    lines.emplace_back(line);
    text = trim(text.substr(line.size()));
  }
  if (lines.empty() || !text.empty()) lines.emplace_back(text);
  return lines;
}

std::vector<std::string> shorten(const std::vector<std::string>& names, std::size_t width) {
  if (width == 0) return names;
  std::map<std::string, std::set<std::string>> alike;
  for (const auto& name : names) alike[cut(name, width, (width - 1) / 2)].insert(name);

  std::set<std::string> taken;
  std::map<std::string, std::string> short_names;
  for (const auto& [middle_cut, group] : alike) {
    const auto head_width = telling_head(group, width, taken);
    for (const auto& name : group) {
      short_names[name] = head_width ? cut(name, width, *head_width) : name;
      taken.insert(short_names[name]);
    }
  }
  std::vector<std::string> shortened;
  shortened.reserve(names.size());
  for (const auto& name : names) shortened.push_back(short_names.at(name));
  return shortened;
}

}  // namespace nngauge::report
