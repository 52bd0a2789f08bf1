// Tells files of well-known formats from raw values.
#pragma once

#include <optional>
#include <string_view>

namespace nngauge {

struct Format {
  std::string_view name;        // With its article: "a WAV sound".
  std::string_view cure;        // Empty for a format that is read.
  std::string_view extensions;  // With a space before and after each.

  [[nodiscard]] std::string_view first_extension() const {
    return extensions.substr(1, extensions.find(' ', 1) - 1);
  }
};

// By an extension in lower case, with its dot. Empty for the formats that are read.
std::optional<Format> unread_format(std::string_view extension);

// By the content. A short signature counts only if what follows it is as its format says, since
// raw values may start with any bytes.
std::optional<Format> format_in(std::string_view bytes);

// Whether the bytes are written numbers. With `or_words`, any other text counts too.
bool looks_like_text(std::string_view bytes, bool or_words);

}  // namespace nngauge
