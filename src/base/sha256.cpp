#include "base/sha256.h"

#include <Sha256.h>
#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <fstream>

#include "base/error.h"
#include "base/sha256_file.h"

namespace nngauge {
namespace {

class Hash {
 public:
  Hash() {
    // It picks the processor's own instructions, where there are some.
    static const bool prepared = (Sha256Prepare(), true);
    std::ignore = prepared;
    Sha256_Init(&state_);
  }

  void add(const void* data, std::size_t size) {
    Sha256_Update(&state_, static_cast<const Byte*>(data), size);
  }

  std::string finish() {
    std::array<Byte, SHA256_DIGEST_SIZE> digest{};
    Sha256_Final(&state_, digest.data());
    return fmt::format("{:02x}", fmt::join(digest, ""));
  }

 private:
  CSha256 state_{};
};

}  // namespace

std::string sha256(const std::vector<Bytes>& parts) {
  Hash hash;
  for (const Bytes& part : parts) hash.add(part.data(), part.size());
  return hash.finish();
}

std::string sha256_of_file(const std::filesystem::path& file) {
  Hash hash;
  std::ifstream stream(file, std::ios::binary);
  std::vector<char> piece(std::size_t{1} << 17);
  while (stream.read(piece.data(), std::ssize(piece)).gcount() > 0)
    hash.add(piece.data(), static_cast<std::size_t>(stream.gcount()));
  if (!stream.eof()) fail("{}: cannot read it. Check the path.", file.string());
  return hash.finish();
}

}  // namespace nngauge
