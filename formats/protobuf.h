// Reads protobuf messages through protozero, with no generated code and no copy.
// Keep std::string out of this interface: two plug-ins are built with libstdc++'s older strings.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/damage.h"

namespace formats {

// Fields are named by their numbers, and all text points into the bytes given. A field that is
// absent, or of another wire type, reads as empty. Any method may throw Damage.
class ProtoMessage {
 public:
  ProtoMessage() = default;
  explicit ProtoMessage(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] bool empty() const { return bytes_.empty(); }
  // Whether the field is there, with any wire type, and even if its value is empty.
  [[nodiscard]] bool has(std::uint32_t field) const;

  // Where a field is given twice, the last one counts, as protobuf specifies.
  [[nodiscard]] std::optional<std::int64_t> integer(std::uint32_t field) const;
  [[nodiscard]] std::string_view text(std::uint32_t field) const;
  [[nodiscard]] ProtoMessage message(std::uint32_t field) const {
    return ProtoMessage(text(field));
  }

  // These read repeated fields. Numbers may be packed or not.
  [[nodiscard]] std::vector<std::int64_t> integers(std::uint32_t field) const;
  [[nodiscard]] std::vector<std::string_view> texts(std::uint32_t field) const;
  [[nodiscard]] std::string_view first_text(std::uint32_t field) const;
  [[nodiscard]] std::vector<ProtoMessage> messages(std::uint32_t field) const;

  // These suit fields that are too long to be listed. `each_real` passes the little-endian bytes of
  // one or more floats or doubles at a time.
  void each_integer(std::uint32_t field, const std::function<void(std::int64_t)>& use) const;
  void each_real(std::uint32_t field, const std::function<void(std::string_view)>& use) const;

 private:
  std::string_view bytes_;
};

}  // namespace formats
