#pragma once

#include <cmath>
#include <cstdint>

namespace nngauge {

struct FakeClock {
  std::int64_t ns = 0;

  [[nodiscard]] std::int64_t now_ns() const { return ns; }
  void sleep_ns(std::int64_t more) { ns += more; }
  void spend_ms(double ms) { ns += std::llround(ms * 1e6); }
};

}  // namespace nngauge
