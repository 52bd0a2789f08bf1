// What the apps share. Each runs the `conv` model of tests/models, whose path is its one argument.
// It reads x.bin and writes y.bin, and prints the settings that it can read back, as "key=value".
#pragma once

#include <array>
#include <cstdlib>
#include <fstream>
#include <iostream>

using Input = std::array<float, 3 * 9 * 9>;
inline constexpr std::size_t output_bytes = sizeof(float) * 6 * 9 * 9;

inline void require(bool holds, int line = __builtin_LINE()) {
  if (holds) return;
  std::cerr << "the call at line " << line << " failed\n";
  std::_Exit(1);
}

inline Input read_input() {
  Input x{};
  require(std::ifstream("x.bin").read(reinterpret_cast<char*>(x.data()), sizeof x).good());
  return x;
}

inline void write_output(const void* y) {
  require(std::ofstream("y.bin").write(static_cast<const char*>(y), output_bytes).good());
}

inline void show(const char* key, const auto& value) { std::cout << key << '=' << value << '\n'; }
