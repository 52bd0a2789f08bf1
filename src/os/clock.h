#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace nngauge::os {

// Monotonic, and the same in every process of this machine.
inline std::int64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline double seconds_since(std::int64_t start_ns) {
  return static_cast<double>(now_ns() - start_ns) / 1e9;
}

// The local time now, in strftime's notation.
std::string local_time(const char* format);

// "2026-01-31T09:30:00+08:00"
std::string iso_time();

}  // namespace nngauge::os
