#include "os/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstdint>

namespace nngauge::os {

bool Channel::wait_to_retry(short event) const {
  if (errno != EAGAIN && errno != EINTR) return false;
  constexpr int patience_ms = 50;
  pollfd watched{socket_.get(), event, 0};
  if (poll(&watched, 1, while_waiting_ ? patience_ms : -1) <= 0 && while_waiting_) while_waiting_();
  return true;
}

bool Channel::send_bytes(std::span<const std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent =
        ::send(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0 && !wait_to_retry(POLLOUT)) return false;
    if (sent > 0) bytes = bytes.subspan(static_cast<std::size_t>(sent));
  }
  return true;
}

bool Channel::receive_bytes(std::span<std::byte> bytes) const {
  while (!bytes.empty()) {
    const ssize_t got = recv(socket_.get(), bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (got == 0 || (got < 0 && !wait_to_retry(POLLIN))) return false;
    if (got > 0) bytes = bytes.subspan(static_cast<std::size_t>(got));
  }
  return true;
}

// On the wire: the number of parts, the size of each, then the parts.
bool Channel::send(const std::vector<Bytes>& parts) const {
  std::vector<std::uint64_t> head{parts.size()};
  for (const Bytes& part : parts) head.push_back(part.size());
  bool sent = send_bytes(std::as_bytes(std::span(head)));
  for (const Bytes& part : parts) sent = sent && send_bytes(part.span());
  return sent;
}

std::optional<std::vector<Bytes>> Channel::receive() const {
  std::uint64_t count = 0;
  if (!receive_bytes(std::as_writable_bytes(std::span(&count, 1)))) return std::nullopt;
  std::vector<std::uint64_t> sizes(count);
  if (!receive_bytes(std::as_writable_bytes(std::span(sizes)))) return std::nullopt;
  std::vector<Bytes> parts;
  for (const std::uint64_t size : sizes) {
    std::vector<std::byte> part(size);
    if (!receive_bytes(part)) return std::nullopt;
    parts.push_back(Bytes::own(std::move(part)));
  }
  return parts;
}

}  // namespace nngauge::os
