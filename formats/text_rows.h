// Strings as numbers, which is how a plug-in hands them to the core.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

namespace formats {

inline constexpr const char* kTextRowsNote = "holds strings, which are read as rows of their bytes";

// One row for each text: its bytes, and then zeros up to the longest's length, which joins `shape`.
// They are int32, since 8-bit values are judged as measurements, which may be off by one.
inline std::vector<std::int32_t> text_rows(const std::vector<std::string_view>& texts,
                                           std::vector<std::int64_t>& shape) {
  std::size_t width = 1;
  for (const std::string_view text : texts) width = std::max(width, text.size());
  shape.push_back(static_cast<std::int64_t>(width));
  std::vector<std::int32_t> rows(texts.size() * width);
  for (std::size_t i = 0; i < texts.size(); ++i) {
    std::transform(texts[i].begin(), texts[i].end(), &rows[i * width],
                   [](unsigned char byte) { return byte; });
  }
  return rows;
}

}  // namespace formats
