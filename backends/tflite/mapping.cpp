#include "mapping.h"

#include <cstdio>
#include <filesystem>
#include <limits>

namespace nng::tfl {
namespace {

std::size_t checked_size(const std::string& path, std::size_t room) {
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(path, failure);
  if (failure) throw Error("cannot read the file: " + failure.message());
  if (size == 0) throw Error("the file is empty; copy or convert the model again");
  if (size >= std::numeric_limits<std::int32_t>::max() - room) {
    throw Error("the file is larger than the 1.9 GiB that this backend loads");
  }
  return size;
}

}  // namespace

ModelFile::ModelFile(const std::string& path)
    : size_(checked_size(path, kRoom)),
      // XNNPACK reads a little past the end of a weight, which may be the end of the file.
      mapping_(kRoom + size_ + 4096) {
  const auto close = [](std::FILE* file) { std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rbe"), close);
  if (!file || mmap(bytes().data(), size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED,
                    fileno(file.get()), 0) == MAP_FAILED) {
    throw Error(std::string("cannot read the file: ") + std::strerror(errno));
  }
}

// NOLINTNEXTLINE(readability-make-member-function-const): it writes to the mapping.
std::span<const std::uint8_t> ModelFile::prepend(std::span<const std::uint8_t> prefix) {
  if (prefix.size() > kRoom) throw Error("the graph has too many tensors to be loaded");
  std::uint8_t* start = bytes().data() - prefix.size();
  std::memcpy(start, prefix.data(), prefix.size());
  return {start, prefix.size() + size_};
}

}  // namespace nng::tfl
