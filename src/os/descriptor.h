#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <utility>

namespace nngauge::os {

// Owns a file descriptor; a negative one is none.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int fd) : fd_(fd) {}
  Descriptor(Descriptor&& other) noexcept : fd_(std::exchange(other.fd_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(fd_, other.fd_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

  // False on an error, with errno set.
  [[nodiscard]] bool write_all(std::span<const std::byte> bytes) const;

 private:
  int fd_ = -1;
};

// errno, in words.
std::string last_error();

}  // namespace nngauge::os
