// Writes protobuf messages and offline models by hand, from their specifications.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace nngauge::test {

inline std::string varint(std::uint64_t value) {
  if (value < 128) return {static_cast<char>(value)};
  return static_cast<char>(value % 128 + 128) + varint(value / 128);
}

inline std::string number(std::uint64_t field, std::int64_t value) {
  return varint(field * 8) + varint(static_cast<std::uint64_t>(value));
}

// For text, and for a message inside another.
inline std::string nested(std::uint64_t field, const std::string& value) {
  return varint(field * 8 + 2) + varint(value.size()) + value;
}

inline std::string u32(std::size_t value) {
  std::string bytes;
  for (int i = 0; i < 4; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

struct OmPartitionBytes {
  std::uint32_t type;
  std::string bytes;
};

// A compiled mobile model with a header of version 1. Every partition states an offset of 0.
inline std::string offline_model(const std::vector<OmPartitionBytes>& partitions) {
  std::string body = u32(partitions.size());
  for (const auto& [type, bytes] : partitions) body += u32(type) + u32(0) + u32(bytes.size());
  for (const auto& partition : partitions) body += partition.bytes;
  std::string header(256, '\0');
  header.replace(0, 12, "IMOD" + u32(256) + u32(0x10000000));
  header.replace(76, 4, u32(body.size()));
  header[82] = 4;
  header.replace(84, 3, "net");
  return header + body;
}

inline std::string om_operator(const std::string& name, const std::string& type,
                               const std::string& rest = "") {
  return nested(6, nested(1, name) + nested(2, type) + rest);
}

inline std::string om_attribute(const std::string& key, const std::string& value) {
  return nested(10, nested(1, key) + nested(2, value));
}

}  // namespace nngauge::test
