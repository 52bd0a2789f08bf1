#include "measure/runtime_log.h"

#include <fmt/core.h>

#include "base/text.h"

namespace nngauge {
namespace {

// What MNN and TFLite print at every load, and cannot be told not to.
bool is_greeting(std::string_view line) {
  return line.starts_with("The device supports:") || line.starts_with("CPU Group:") ||
         line.starts_with("INFO: Created TensorFlow Lite XNNPACK delegate");
}

}  // namespace

std::optional<std::string> condense_log(std::string_view log) {
  constexpr std::size_t max_lines = 2;
  constexpr std::size_t max_length = 200;
  std::vector<std::string> shown;
  std::size_t count = 0;
  for (const std::string_view line : split(log, '\n')) {
    if (trim(line).empty() || is_greeting(line)) continue;
    ++count;
    if (shown.size() < max_lines) add_once(shown, std::string(trim(line).substr(0, max_length)));
  }
  if (count == 0) return std::nullopt;
  const std::string rest =
      count > shown.size() ? fmt::format(" ({} lines in all; --verbose shows them)", count) : "";
  return fmt::format("the runtime printed: {}{}", join(shown, " | "), rest);
}

}  // namespace nngauge
