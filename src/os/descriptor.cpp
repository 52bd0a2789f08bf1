#include "os/descriptor.h"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace nngauge::os {

Descriptor::~Descriptor() {
  if (fd_ >= 0) close(fd_);
}

bool Descriptor::write_all(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = write(fd_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes = bytes.subspan(static_cast<std::size_t>(written));
  }
  return true;
}

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace nngauge::os
