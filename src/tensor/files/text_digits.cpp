#include "tensor/files/text_digits.h"

#include <algorithm>
#include <charconv>

#include "base/text.h"

namespace nngauge::text {

void DigitCount::add(std::string_view number) {
  constexpr int most_counted = 400;  // Past the range of a double.
  Digits own;
  bool after_point = false;
  std::size_t at = number.starts_with('-') || number.starts_with('+') ? 1 : 0;
  const std::size_t first = at;
  for (; at < number.size() && (is_digit(number[at]) || number[at] == '.'); ++at) {
    if (number[at] == '.') {
      after_point = true;
    } else if (own.decimals < most_counted && own.significant < most_counted) {
      own.decimals += static_cast<int>(after_point);
      own.significant += static_cast<int>(own.significant > 0 || number[at] != '0');
    }
  }
  if (at == first) return;  // NaN or Inf.
  if (at + 1 < number.size()) {
    number.remove_prefix(number[at + 1] == '+' ? at + 2 : at + 1);
    int exponent = 0;
    std::from_chars(std::to_address(number.begin()), std::to_address(number.end()), exponent);
    own.decimals -= std::clamp(exponent, -most_counted, most_counted);
  }
  most_ = {std::max(most_.decimals, own.decimals), std::max(most_.significant, own.significant)};
  fewest_decimals_ = std::min(fewest_decimals_, own.decimals);
}

void DigitCount::add(const DigitCount& other) {
  most_ = {std::max(most_.decimals, other.most_.decimals),
           std::max(most_.significant, other.most_.significant)};
  fewest_decimals_ = std::min(fewest_decimals_, other.fewest_decimals_);
}

std::optional<Digits> DigitCount::rounding() const {
  const bool is_fixed = fewest_decimals_ == most_.decimals && most_.decimals >= 2;
  if (most_.decimals <= 0 || (most_.significant < 3 && !is_fixed)) return std::nullopt;
  return most_;
}

}  // namespace nngauge::text
