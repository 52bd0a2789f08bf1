#include "report/display.h"

#include <fmt/core.h>
#include <utf8.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>

#include "base/text.h"

namespace nngauge::report {
namespace {

// True for a character that could steer a terminal, reorder text, or make an XML file invalid.
bool is_unprintable(char32_t character) {
  const utf8proc_category_t category = utf8proc_category(static_cast<std::int32_t>(character));
  const auto within = [&](char32_t first, char32_t last) {
    return character >= first && character <= last;
  };
  // utf8proc does not have Unicode's property Bidi_Control.
  const bool sets_direction = character == 0x61c || within(0x200e, 0x200f) ||
                              within(0x202a, 0x202e) || within(0x2066, 0x2069);
  return category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP || sets_direction || within(0xfffe, 0xffff);
}

// Unlike wcwidth(), utf8proc does not depend on the locale.
std::size_t character_width(char32_t character) {
  return static_cast<std::size_t>(utf8proc_charwidth(static_cast<std::int32_t>(character)));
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

// Chooses how much of the names' starts to keep, so that the shortened names differ from each other
// and from those `taken`. Of the widths that do, it gives the one nearest to half of `width`.
std::optional<std::size_t> distinct_head_width(const std::set<std::string>& names,
                                               std::size_t width,
                                               const std::set<std::string>& taken) {
  const auto keeps_apart = [&](std::size_t head_width) {
    std::set<std::string> cuts;
    return std::all_of(names.begin(), names.end(), [&](const std::string& name) {
      const auto short_name = cut(name, width, head_width);
      return !taken.contains(short_name) && cuts.insert(short_name).second;
    });
  };
  const std::size_t middle = (width - 1) / 2;
  for (std::size_t step = 0; step <= middle; ++step) {
    if (keeps_apart(middle - step)) return middle - step;
    if (keeps_apart(middle + step)) return middle + step;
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
    } else if (is_unprintable(character)) {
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
    const auto head_width = distinct_head_width(group, width, taken);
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
