// Memory that costs nothing until it is touched.
#pragma once

#include <sys/mman.h>

#include <cerrno>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>

#include "nngauge/values.hpp"

namespace nng::tfl {

// Zeroed, private and aligned to a page.
class Mapping {
 public:
  explicit Mapping(std::size_t bytes) : memory_(nullptr, Unmap{bytes}) {
    void* start = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) {
      throw Error("cannot reserve " + std::to_string(bytes) + " bytes: " + std::strerror(errno));
    }
    memory_.reset(static_cast<std::uint8_t*>(start));
  }

  [[nodiscard]] std::uint8_t* data() const { return memory_.get(); }
  [[nodiscard]] std::size_t size() const { return memory_.get_deleter().bytes; }

 private:
  struct Unmap {
    std::size_t bytes;
    void operator()(std::uint8_t* start) const { munmap(start, bytes); }
  };
  std::unique_ptr<std::uint8_t, Unmap> memory_;
};

// A private view of a model file, with free room before it. Writes never reach the file.
class ModelFile {
 public:
  explicit ModelFile(const std::string& path);

  [[nodiscard]] std::span<std::uint8_t> bytes() const { return {mapping_.data() + kRoom, size_}; }
  // Returns `prefix` and the file as one range.
  std::span<const std::uint8_t> prepend(std::span<const std::uint8_t> prefix);

 private:
  static constexpr std::size_t kRoom = std::size_t{64} << 20;
  std::size_t size_;
  Mapping mapping_;
};

}  // namespace nng::tfl
