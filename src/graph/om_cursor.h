#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string_view>

namespace nngauge::om {

// What is wrong, without the file's name.
struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Reads little-endian records, and never past their end.
class Cursor {
 public:
  // `what` names the bytes in a message.
  Cursor(std::string_view bytes, const char* what) : rest_(bytes), what_(what) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  [[nodiscard]] bool done() const { return rest_.empty(); }

  std::string_view take(std::uint64_t count) {
    if (count > rest_.size()) {
      throw Damage(fmt::format("{} needs {} bytes where {} are left", what_, count, rest_.size()));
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

inline std::string until_nul(std::string_view text) {
  return std::string(text.substr(0, text.find('\0')));
}

// Names for numbers, with "type 40" for one that is not listed.
using Kinds = std::initializer_list<std::pair<std::int64_t, const char*>>;
inline std::string kind_of(std::int64_t type, Kinds kinds) {
  const auto* found = std::find_if(kinds.begin(), kinds.end(),
                                   [&](const auto& kind) { return kind.first == type; });
  return found != kinds.end() ? found->second : fmt::format("type {}", type);
}

}  // namespace nngauge::om
