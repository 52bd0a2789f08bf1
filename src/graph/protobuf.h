#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace nngauge {

// A protobuf message, read by field number and with no copy: all text points into the bytes given.
// A field that is absent, or of another wire type, reads as empty. Damage throws a
// protozero::exception.
class ProtoMessage {
 public:
  explicit ProtoMessage(std::string_view bytes) : bytes_(bytes) {}

  // Of a field that is given twice, the last one counts.
  [[nodiscard]] std::optional<std::int64_t> integer(std::uint32_t field) const;
  [[nodiscard]] std::string_view text(std::uint32_t field) const;
  [[nodiscard]] ProtoMessage message(std::uint32_t field) const {
    return ProtoMessage(text(field));
  }
  // For text and messages, which may be there and yet empty.
  [[nodiscard]] bool has(std::uint32_t field) const { return text(field).data() != nullptr; }

  // Packed or not.
  [[nodiscard]] std::vector<std::int64_t> integers(std::uint32_t field) const;
  [[nodiscard]] std::vector<std::string_view> texts(std::uint32_t field) const;
  [[nodiscard]] std::vector<ProtoMessage> messages(std::uint32_t field) const;

 private:
  std::string_view bytes_;
};

}  // namespace nngauge
