// Finds out to how many digits the numbers of a text were rounded.
#pragma once

#include <limits>
#include <string_view>

#include "tensor/tensor.h"

namespace nngauge::text {

class DigitCount {
 public:
  // With this many, rounding is far below every default limit, and more need not be counted.
  [[nodiscard]] bool is_settled() const { return most_.decimals >= 6 && most_.significant >= 6; }

  void add(std::string_view number);
  void add(const DigitCount& other);

  // Empty for numbers that are exact: whole ones, and those as short as people type them.
  [[nodiscard]] std::optional<Digits> rounding() const;

 private:
  Digits most_;
  int fewest_decimals_ = std::numeric_limits<int>::max();
};

}  // namespace nngauge::text
