#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/bytes.h"
#include "os/descriptor.h"

namespace nngauge::os {

// Carries lists of byte strings over a stream socket.
class Channel {
 public:
  // `while_waiting` is called every few tens of milliseconds of silence, and may throw to give up.
  explicit Channel(Descriptor socket, std::function<void()> while_waiting = {})
      : socket_(std::move(socket)), while_waiting_(std::move(while_waiting)) {}

  // False, or empty, when the other end is gone.
  [[nodiscard]] bool send(const std::vector<Bytes>& parts) const;
  [[nodiscard]] std::optional<std::vector<Bytes>> receive() const;

 private:
  [[nodiscard]] bool send_bytes(std::span<const std::byte> bytes) const;
  [[nodiscard]] bool receive_bytes(std::span<std::byte> bytes) const;
  [[nodiscard]] bool wait_to_retry(short event) const;

  Descriptor socket_;
  std::function<void()> while_waiting_;
};

}  // namespace nngauge::os
