// Android.
#include <regex>

#include "base/text.h"
#include "remote/transport.h"

namespace nngauge::remote {

namespace fs = std::filesystem;

namespace {

class Adb : public Transport {
 public:
  explicit Adb(const std::string& id)
      : program_(id.empty() ? Words{"adb"} : Words{"adb", "-s", id}) {
    tool = "adb";
    how_to_get = "It is in Android's platform tools";
  }

  [[nodiscard]] Words shell(const std::string& script, const std::string&) const override {
    return joined(program_, {"shell", script});
  }

  [[nodiscard]] Words send(const fs::path& file, const std::string& remote,
                           const std::string&) const override {
    return joined(program_, {"push", fs::canonical(file), remote});
  }

  [[nodiscard]] Words receive(const std::string& remote, const fs::path& file,
                              const std::string&) const override {
    return joined(program_, {"pull", remote, file});
  }

 private:
  Words program_;
};

}  // namespace

std::unique_ptr<Transport> adb_transport(const std::string& id, const fs::path&) {
  return std::make_unique<Adb>(id);
}

// SERIAL, state, then KEY:VALUE pairs. A serial may hold spaces, and messages of adb's server stand
// among the devices, so a line counts by its state.
std::vector<Attached> adb_devices(std::string_view printed) {
  constexpr std::size_t longest_line = 1000;
  static const std::regex device(
      R"((.+?)\s+(?:(no permissions).*|(device|offline|unauthorized|authorizing|connecting|detached|)"
      R"(bootloader|recovery|rescue|sideload|host|unknown)((?:\s+(?:\w+:|\d)\S*)*)))");
  static const std::regex model(R"(\smodel:(\S*))");
  std::vector<Attached> all;
  for (const std::string_view piece : split(printed, '\n')) {
    const std::string line(trim(piece).substr(0, longest_line));
    std::smatch parts;
    if (!std::regex_match(line, parts, device)) continue;
    const std::string serial = parts[1];
    if (serial.starts_with('*') || (serial + " ").find(": ") != std::string::npos) continue;
    const std::string state = parts[2].matched ? parts[2] : parts[3];
    std::smatch name;
    std::regex_search(line, name, model);
    all.push_back({"adb:" + serial, state == "device" ? "ready" : state, name.str(1)});
  }
  return all;
}

}  // namespace nngauge::remote
