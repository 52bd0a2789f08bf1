#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "formats/damage.h"

namespace formats::om {

// Reads little-endian records, and throws Damage instead of reading past their end.
class Cursor {
 public:
  // `what` names the bytes in a message.
  Cursor(std::string_view bytes, const char* what) : rest_(bytes), what_(what) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool done() const { return rest_.empty(); }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) {
      throw Damage(std::string(what_) + " needs " + std::to_string(count) + " bytes where " +
                   std::to_string(rest_.size()) + " are left");
    }
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }
  std::uint32_t u32() { return number<std::uint32_t>(); }
  std::uint64_t u64() { return number<std::uint64_t>(); }

 private:
  template <class T>
  T number() {
    T value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  std::string_view rest_;
  const char* what_;
};

inline std::string_view until_nul(std::string_view text) { return text.substr(0, text.find('\0')); }

}  // namespace formats::om
