// A quick path for the numbers that tensors in text mostly hold, such as 0.123456789. It takes
// eight digits at a time, since a branch on each would be mispredicted once a number.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace nngauge::decimal {

struct Digits {
  std::uint64_t value = 0;
  unsigned count = 0;
};

// Up to eight; all eight bytes are read.
inline Digits leading_digits(const char* at) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t each = 0x0101010101010101;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  bytes ^= '0' * each;
  const std::uint64_t above_nine = (bytes | (bytes + 0x76 * each)) & (0x80 * each);
  const auto count = static_cast<unsigned>(std::countr_zero(above_nine)) / 8;
  // In two steps, as a shift by 64 is undefined. Then neighbours are merged, three times.
  bytes = (bytes << (32 - 4 * count)) << (32 - 4 * count);
  bytes = (bytes * 10 + (bytes >> 8U)) & 0x00FF00FF00FF00FFU;
  bytes = (bytes * 100 + (bytes >> 16U)) & 0x0000FFFF0000FFFFU;
  return {(bytes * 10000 + (bytes >> 32U)) & 0xFFFFFFFFU, count};
}

// Reads digits, a point and digits, rounded exactly, and returns their end. Null for all else.
template <class Real>
const char* parse(const char* at, const char* end, Real& value) {
  constexpr unsigned exact_digits = 15;  // In a double, as is every power of ten below.
  static constexpr auto tens = [] {
    std::array<std::int64_t, exact_digits + 1> powers{1};
    for (unsigned i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
    return powers;
  }();
  if (end - at < 32) return nullptr;
  const Digits whole = leading_digits(at);
  if (whole.count == 0 || at[whole.count] != '.') return nullptr;
  at += whole.count + 1;
  const Digits first = leading_digits(at);
  const Digits second = leading_digits(at + first.count);
  const unsigned places = first.count + second.count;
  if (whole.count + places > exact_digits || at[places] == 'e' || at[places] == 'E') return nullptr;

  const auto digits = static_cast<std::int64_t>(whole.value * tens[places] +
                                                first.value * tens[second.count] + second.value);
  const double real = static_cast<double>(digits) / static_cast<double>(tens[places]);
  if constexpr (std::is_same_v<Real, float>) {
    // Rounding twice can go wrong from exactly halfway between two floats.
    constexpr std::uint64_t half = 1U << 28U;
    if (std::bit_cast<std::uint64_t>(real) % (2 * half) == half) return nullptr;
  }
  value = static_cast<Real>(real);
  return at + places;
}

}  // namespace nngauge::decimal
