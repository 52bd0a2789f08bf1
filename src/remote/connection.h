// A shell and file transfer on another device, through hdc, adb or ssh.
#pragma once

#include "base/control.h"
#include "base/enum.h"
#include "os/files.h"
#include "os/process.h"

namespace nngauge::remote {

// The device cannot be reached or used. Unlike a UserError, it is never taken for a case's fault.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Carrier : std::uint8_t { hdc, adb, ssh };
constexpr auto enum_names(Carrier) { return std::array{"hdc", "adb", "ssh"}; }

struct Address {
  Carrier carrier = Carrier::hdc;
  std::string id;  // Empty for the only device that hdc or adb has.
};
// From hdc:ID, adb:ID or ssh:[USER@]HOST[:PORT]. Anything else is a UserError.
Address parse_address(const std::string& text);

// Scripts and remote paths are the program's own, and hold neither a user's text nor a double
// quote, which hdc cannot carry. Each call throws Cancelled or a DeviceError if it cannot finish.
class Connection {
 public:
  Connection(Address address, double timeout_s, std::function<bool()> cancelled);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  [[nodiscard]] Carrier carrier() const { return address_.carrier; }

  // `bundle` names an app in whose sandbox the call is made; hdc only.
  os::Ending shell(const std::string& script, const std::string& bundle = "", double extra_s = 0);
  void send(const std::filesystem::path& file, const std::string& remote,
            const std::string& bundle);
  void receive(const std::string& remote, const std::filesystem::path& file,
               const std::string& bundle);

  // A last command, which is run although the job is cancelled, and may fail.
  void sign_off(const std::string& script, const std::string& bundle = "") noexcept;

 private:
  using Words = std::vector<std::string>;

  [[nodiscard]] Words command(const Words& verb, const std::string& bundle,
                              const Words& operands) const;
  [[nodiscard]] os::Ending run(const Words& words, double limit_s) const;
  void transfer(const Words& words, std::uintmax_t bytes) const;
  [[noreturn]] void give_up(const os::Ending& ending) const;

  Address address_;
  double timeout_s_;
  std::function<bool()> cancelled_;
  os::TempDir scratch_;
};

}  // namespace nngauge::remote
