#include "measure/runtime_log.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace nngauge {
namespace {

// What runtimes print at every load, and cannot be told not to.
bool is_greeting(std::string_view line) {
  constexpr std::array starts{
      "The device supports:", "CPU Group:", "INFO: Created TensorFlow Lite XNNPACK delegate",
      // On a GPU: MNN with no OpenCL, LiteRT, WebGPU about adapters that it passes over, and Mesa
      // with no display.
      "Can't Find type=3 ", "I0000 ", "WARNING: Logging before InitGoogle",
      "INFO: Failed to load OpenCL", "INFO: Loaded OpenCL", "Warning: Vulkan ",
      " - While initializing adapter", "    at InitializeImpl", "error: XDG_RUNTIME_DIR"};
  // ncnn lists each adapter's features, as in "[0 name]  queueC=0[1]".
  const bool lists_features = line.starts_with('[') && line.find("]  ") != std::string_view::npos &&
                              line.find('=') != std::string_view::npos;
  return lists_features || std::any_of(starts.begin(), starts.end(),
                                       [&](const char* start) { return line.starts_with(start); });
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
