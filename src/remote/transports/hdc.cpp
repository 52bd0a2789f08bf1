// HarmonyOS and OpenHarmony.
#include "base/text.h"
#include "remote/transport.h"

namespace nngauge::remote {

namespace fs = std::filesystem;

namespace {

class Hdc : public Transport {
 public:
  Hdc(const std::string& id, const fs::path& scratch)
      : program_(id.empty() ? Words{"hdc"} : Words{"hdc", "-t", id}), link_(scratch / "outgoing") {
    tool = "hdc";
    how_to_get = "It is in toolchains/ of the HarmonyOS SDK";
  }

  [[nodiscard]] Words shell(const std::string& script, const std::string& bundle) const override {
    return command({"shell"}, bundle, {script});
  }

  [[nodiscard]] Words send(const fs::path& file, const std::string& remote,
                           const std::string& bundle) const override {
    // hdc joins its arguments and splits them again, so it is not shown the user's name.
    fs::remove(link_);
    fs::create_symlink(fs::absolute(file), link_);
    return command({"file", "send"}, bundle, {link_, remote});
  }

  [[nodiscard]] Words receive(const std::string& remote, const fs::path& file,
                              const std::string& bundle) const override {
    return command({"file", "recv"}, bundle, {remote, file});
  }

  // It exits with 0 whatever happened.
  [[nodiscard]] bool transferred(const os::Ending& ending) const override {
    return ending.printed.find("FileTransfer finish") != std::string::npos;
  }

 private:
  [[nodiscard]] Words command(Words verb, const std::string& bundle, const Words& operands) const {
    if (!bundle.empty()) verb = joined(std::move(verb), {"-b", bundle});
    return joined(joined(program_, verb), operands);
  }

  Words program_;
  fs::path link_;
};

}  // namespace

std::unique_ptr<Transport> hdc_transport(const std::string& id, const fs::path& scratch) {
  return std::make_unique<Hdc>(id, scratch);
}

// KEY, USB or TCP, state, name. Its serial ports are listed too, whatever is on them.
std::vector<Attached> hdc_devices(std::string_view printed) {
  std::vector<Attached> all;
  for (const Words& row : rows_of(printed)) {
    if (row.size() < 3 || (row[1] != "USB" && row[1] != "TCP")) continue;
    // Its own "Ready" is a device that is not connected yet.
    const std::string state = row[2] == "Ready" ? "not connected" : lower_case(row[2]);
    all.push_back(
        {"hdc:" + row[0], state == "connected" ? "ready" : state, row.size() > 3 ? row[3] : ""});
  }
  return all;
}

}  // namespace nngauge::remote
