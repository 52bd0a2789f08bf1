// The tools that reach a device. Each is one file in transports/, and only makes command lines.
#pragma once

#include <filesystem>
#include <memory>

#include "os/process.h"
#include "result/doctor.h"

namespace nngauge::remote {

enum class TransportKind : std::uint8_t { hdc, adb, ssh, arm };
constexpr auto enum_names(TransportKind) { return std::array{"hdc", "adb", "ssh", "arm"}; }

struct Address {
  TransportKind kind = TransportKind::hdc;
  std::string id;    // Empty for the only device that hdc or adb has, and the usual processor.
  std::string text;  // As it was typed.
};

// From hdc:ID, adb:ID, ssh:[USER@]HOST[:PORT] or arm:CPU. Anything else is a UserError.
Address parse_address(const std::string& text);

using Words = std::vector<std::string>;

// The device cannot be reached or used. Unlike a UserError, it is never taken for a case's fault.
struct DeviceError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// A device that exists on this machine only.
struct Emulation {
  std::string processor;  // "cortex-a76"
  std::string start;      // The words before an AArch64 program, in the agent's folder.
};

// `bundle` names an app in whose sandbox the call is made, which only hdc can.
class Transport {
 public:
  virtual ~Transport() = default;

  [[nodiscard]] virtual Words shell(const std::string& script, const std::string& bundle) const = 0;
  [[nodiscard]] virtual Words send(const std::filesystem::path& file, const std::string& remote,
                                   const std::string& bundle) const = 0;
  [[nodiscard]] virtual Words receive(const std::string& remote, const std::filesystem::path& file,
                                      const std::string& bundle) const = 0;
  // Empty where nothing is left open.
  [[nodiscard]] virtual Words close() const { return {}; }
  // Whether a command of `send` or `receive` that ended so did its work.
  [[nodiscard]] virtual bool transferred(const os::Ending& ending) const {
    return ending.status == 0;
  }

  // Leaves in a file that was received only what the device's file holds.
  virtual void unwrap(const std::filesystem::path& /*received*/) const {}

  std::string tool;  // It must be on the PATH.
  std::optional<Emulation> emulation;
  // For messages, and where the agent's program goes on the device.
  const char* how_to_get = "";
  const char* what_to_check =
      "Check the cable and that the device allows debugging; `nngauge doctor` lists the devices";
  const char* agent_folder = "/data/local/tmp/nngauge";
};

// `scratch` is a private folder that outlives the transport.
std::unique_ptr<Transport> make_transport(const Address& address,
                                          const std::filesystem::path& scratch);
std::unique_ptr<Transport> hdc_transport(const std::string& id,
                                         const std::filesystem::path& scratch);
std::unique_ptr<Transport> adb_transport(const std::string& id,
                                         const std::filesystem::path& scratch);
std::unique_ptr<Transport> ssh_transport(const std::string& id,
                                         const std::filesystem::path& scratch);

std::unique_ptr<Transport> emulator_transport(const std::string& id,
                                              const std::filesystem::path& scratch);

// The name of qemu's program for AArch64, as far as one is on the PATH.
std::string emulator_program();
inline constexpr const char* how_to_get_emulator = "Install the package qemu-user";

// Runs one of these tools. hdc is asked again for as long as it says that it is still connecting.
os::Ending run_tool(const Words& words, const std::function<void()>& while_waiting);

// From what `hdc list targets -v` and `adb devices -l` print.
std::vector<Attached> hdc_devices(std::string_view printed);
std::vector<Attached> adb_devices(std::string_view printed);

// What hdc and adb list, as far as they are on the PATH and answer.
std::vector<Attached> list_attached();

// For the transports: the lines that have two words or more; and two lists as one.
std::vector<Words> rows_of(std::string_view printed);
Words joined(Words words, const Words& more);

}  // namespace nngauge::remote
