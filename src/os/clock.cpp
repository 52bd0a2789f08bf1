#include "os/clock.h"

#include <array>
#include <ctime>

namespace nngauge::os {

std::string local_time(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  localtime_r(&now, &parts);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

std::string iso_time() {
  std::string text = local_time("%Y-%m-%dT%H:%M:%S%z");
  return text.insert(text.size() - 2, ":");
}

}  // namespace nngauge::os
