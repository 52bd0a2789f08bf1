// A shell and file transfer on another device, through one of the transports.
#pragma once

#include "base/control.h"
#include "os/files.h"
#include "remote/transport.h"

namespace nngauge::remote {

// Scripts and remote paths are the program's own, and hold neither a user's text nor a double
// quote, which hdc cannot carry. Each call throws Cancelled or a DeviceError if it cannot finish.
class Connection {
 public:
  Connection(const Address& address, double timeout_s, std::function<bool()> cancelled);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  [[nodiscard]] TransportKind kind() const { return kind_; }
  [[nodiscard]] const char* agent_folder() const { return transport_->agent_folder; }

  [[nodiscard]] const std::optional<Emulation>& emulation() const { return transport_->emulation; }

  // Gives what the script printed, without what the login did. `bundle` names an app in whose
  // sandbox the call is made; hdc only.
  os::Ending shell(const std::string& script, const std::string& bundle = "", double extra_s = 0);
  void send(const std::filesystem::path& file, const std::string& remote,
            const std::string& bundle);
  void receive(const std::string& remote, const std::filesystem::path& file,
               const std::string& bundle, std::uintmax_t expected_bytes = 50 << 20);
  // A last command, which is run although the job is cancelled. False if it failed.
  bool run_last(const std::string& script, const std::string& bundle = "") noexcept;

 private:
  [[nodiscard]] os::Ending run(const Words& words, double limit_s) const;
  void transfer(const Words& words, std::uintmax_t bytes) const;
  [[noreturn]] void give_up(const os::Ending& ending) const;

  TransportKind kind_;
  double timeout_s_;
  std::function<bool()> cancelled_;
  os::TempDir scratch_;
  std::unique_ptr<Transport> transport_;
};

}  // namespace nngauge::remote
