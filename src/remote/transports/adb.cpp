// Android.
#include <algorithm>

#include "remote/transport.h"

namespace nngauge::remote {

namespace fs = std::filesystem;

namespace {

class Adb : public Transport {
 public:
  explicit Adb(const std::string& id)
      : program_(id.empty() ? Words{"adb"} : Words{"adb", "-s", id}) {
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

// SERIAL, state, then KEY:VALUE pairs.
std::vector<Attached> adb_devices(std::string_view printed) {
  std::vector<Attached> all;
  for (const Words& row : rows_of(printed)) {
    if (row[0] == "List" || row[0] == "*" || row[0].ends_with(':')) continue;
    const auto model = std::find_if(
        row.begin(), row.end(), [](const std::string& word) { return word.starts_with("model:"); });
    const std::string state = row[1] == "no" ? "no permissions" : row[1];
    all.push_back({"adb:" + row[0], state == "device" ? "ready" : state,
                   model != row.end() ? model->substr(model->find(':') + 1) : ""});
  }
  return all;
}

}  // namespace nngauge::remote
