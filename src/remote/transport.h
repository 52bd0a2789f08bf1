// The tools that reach a device. Each is one file in transports/, and only makes command lines.
#pragma once

#include <filesystem>
#include <memory>

#include "os/process.h"
#include "result/doctor.h"

namespace nngauge::remote {

enum class TransportKind : std::uint8_t { hdc, adb, ssh };
constexpr auto enum_names(TransportKind) { return std::array{"hdc", "adb", "ssh"}; }

struct Address {
  TransportKind kind = TransportKind::hdc;
  std::string id;    // Empty for the only device that hdc or adb has.
  std::string text;  // As it was typed.
};

// From hdc:ID, adb:ID or ssh:[USER@]HOST[:PORT]. Anything else is a UserError.
Address parse_address(const std::string& text);

using Words = std::vector<std::string>;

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

// From what `hdc list targets -v` and `adb devices -l` print.
std::vector<Attached> hdc_devices(std::string_view printed);
std::vector<Attached> adb_devices(std::string_view printed);

// What hdc and adb list, as far as they are on the PATH and answer.
std::vector<Attached> list_attached();

// For the transports: the lines that have two words or more; and two lists as one.
std::vector<Words> rows_of(std::string_view printed);
Words joined(Words words, const Words& more);

}  // namespace nngauge::remote
