#include "base/sha256.h"

#include <fmt/format.h>
#include <sha2.h>

#include <array>
#include <cstdint>

namespace nngauge {

std::string sha256(const std::vector<Bytes>& parts) {
  SHA2_CTX context;
  SHA256Init(&context);
  for (const Bytes& part : parts) {
    SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(part.data()), part.size());
  }
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256Final(digest.data(), &context);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace nngauge
