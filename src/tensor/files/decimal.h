// A quick path for numbers of varying length, such as those of "%.9g". It takes eight digits at a
// time, since a branch on each digit would be mispredicted once in every number.
// With fast_float 3.9 alone the text reader takes 1.22 times as long on such numbers, which is more
// than the margin of bench/compare.py over its target. On numbers of one length, as with "%.6f" and
// "%.18e", fast_float alone takes 0.75 to 0.8 times as long. So measure again when it is upgraded.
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

// Parses up to eight digits. It always reads eight bytes.
inline Digits leading_digits(const char* at) {
  static_assert(std::endian::native == std::endian::little);
  constexpr std::uint64_t each = 0x0101010101010101;
  std::uint64_t bytes = 0;
  std::memcpy(&bytes, at, sizeof bytes);
  bytes ^= '0' * each;
  const std::uint64_t above_nine = (bytes | (bytes + 0x76 * each)) & (0x80 * each);
  const auto count = static_cast<unsigned>(std::countr_zero(above_nine)) / 8;
  // The shift takes two steps, as a shift by 64 is undefined. Then neighbouring digits are merged
  // into numbers of two, four and eight digits.
  bytes = (bytes << (32 - 4 * count)) << (32 - 4 * count);
  bytes = (bytes * 10 + (bytes >> 8U)) & 0x00FF00FF00FF00FFU;
  bytes = (bytes * 100 + (bytes >> 16U)) & 0x0000FFFF0000FFFFU;
  return {(bytes * 10000 + (bytes >> 32U)) & 0xFFFFFFFFU, count};
}

// Parses a number such as 12.345 with exact rounding, and returns its end. For any other form it
// returns null, and the caller uses fast_float.
template <class Real>
const char* parse(const char* at, const char* end, Real& value) {
  constexpr unsigned exact_digits = 15;  // In a double, as is every power of ten below.
  static constexpr auto tens = [] {
    std::array<std::int64_t, exact_digits + 1> powers{1};
    for (unsigned i = 1; i < powers.size(); ++i) powers[i] = 10 * powers[i - 1];
    return powers;
  }();
  if (end - at < 32) return nullptr;
  // The next number can start only when this one's length is known. So the usual single digit
  // gets a branch, and the second eight are read without waiting for the first.
  const auto digit = static_cast<unsigned>(*at - '0');
  const Digits whole = at[1] == '.' && digit < 10 ? Digits{digit, 1} : leading_digits(at);
  if (whole.count == 0 || at[whole.count] != '.') return nullptr;
  at += whole.count + 1;
  const Digits first = leading_digits(at);
  const Digits beyond = leading_digits(at + 8);
  const unsigned goes_on = first.count / 8;
  const Digits second{beyond.value * goes_on, beyond.count * goes_on};
  const unsigned places = first.count + second.count;
  if (whole.count + places > exact_digits || at[places] == 'e' || at[places] == 'E') return nullptr;

  const auto digits = static_cast<std::int64_t>(whole.value * tens[places] +
                                                first.value * tens[second.count] + second.value);
  const double real = static_cast<double>(digits) / static_cast<double>(tens[places]);
  if constexpr (std::is_same_v<Real, float>) {
    // A double that is exactly halfway between two floats may already have been rounded, so
    // rounding it again could go the wrong way.
    constexpr std::uint64_t half = 1U << 28U;
    if (std::bit_cast<std::uint64_t>(real) % (2 * half) == half) return nullptr;
  }
  value = static_cast<Real>(real);
  return at + places;
}

}  // namespace nngauge::decimal
