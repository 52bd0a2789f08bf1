#pragma once

#include <cstdint>
#include <string_view>

namespace nngauge {

enum class Endian : std::uint8_t { little, big };

// A whole number of up to four bytes in a file's header, or 0 past the file's end.
inline std::size_t number_at(std::string_view file, std::size_t at, std::size_t size,
                             Endian order) {
  if (at > file.size() || size > file.size() - at) return 0;
  std::size_t number = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t place = order == Endian::big ? i : size - 1 - i;
    number = number << 8U | static_cast<std::uint8_t>(file[at + place]);
  }
  return number;
}

}  // namespace nngauge
