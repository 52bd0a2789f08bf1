#include "base/sha256.h"

#include <fmt/format.h>
#include <sha2.h>

#include <array>
#include <cstdint>
#include <fstream>

#include "base/error.h"
#include "base/sha256_file.h"

namespace nngauge {
namespace {

std::string digest_of(SHA2_CTX& context) {
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> digest{};
  SHA256Final(digest.data(), &context);
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace

std::string sha256(const std::vector<Bytes>& parts) {
  SHA2_CTX context;
  SHA256Init(&context);
  for (const Bytes& part : parts) {
    SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(part.data()), part.size());
  }
  return digest_of(context);
}

std::string sha256_of_file(const std::filesystem::path& file) {
  SHA2_CTX context;
  SHA256Init(&context);
  std::ifstream stream(file, std::ios::binary);
  std::vector<char> piece(std::size_t{1} << 16);
  while (stream.read(piece.data(), std::ssize(piece)).gcount() > 0) {
    SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(piece.data()),
                 static_cast<std::size_t>(stream.gcount()));
  }
  if (!stream.eof()) fail("{}: cannot read it. Check the path.", file.string());
  return digest_of(context);
}

}  // namespace nngauge
