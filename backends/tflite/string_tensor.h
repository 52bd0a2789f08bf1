#pragma once

#include <cstring>

#include "engine.h"
#include "formats/text_rows.h"

namespace nng::tfl {

// A tensor of strings holds their count, where each starts and the last ends, and then their bytes.
inline std::vector<std::int32_t> as_text_rows(OutputView& view) {
  const auto* const bytes = static_cast<const char*>(view.data);
  const auto word = [&](std::int32_t index) {
    std::int32_t value = 0;
    std::memcpy(&value, bytes + sizeof value * index, sizeof value);
    return value;
  };
  std::vector<std::string_view> texts;
  for (std::int32_t i = 0; bytes != nullptr && i < word(0); ++i)
    texts.emplace_back(bytes + word(i + 1), word(i + 2) - word(i + 1));
  return formats::text_rows(texts, view.shape);
}

}  // namespace nng::tfl
