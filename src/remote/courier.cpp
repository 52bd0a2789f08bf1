#include "remote/courier.h"

#include <random>

#include "base/sha256.h"
#include "measure/protocol.h"

namespace nngauge::remote {
namespace fs = std::filesystem;

Courier::Courier(Connection& connection, Route& route)
    : connection_(connection),
      route_(route),
      visit_(fmt::format("{:08x}", std::random_device()())) {}

Courier::~Courier() {
  connection_.sign_off(fmt::format("rm -rf {}*", in_inbox(visit_)), route_.bundle);
}

std::string Courier::in_inbox(const std::string& name) const {
  return fmt::format("{}/{}/{}", route_.folder, agent::inbox, name);
}

std::string Courier::pack(std::vector<agent::ParcelFile> files,
                          const std::function<fs::path(const std::string&)>& local) {
  std::string id = sha256({Bytes::own(Json::to_cbor(files))}).substr(0, 32);
  if (!there_.insert(id).second) return id;
  for (agent::ParcelFile& file : files) {
    file.sent_as = fmt::format("{}-{}", visit_, ++serial_);
    connection_.send(local(file.name), in_inbox(file.sent_as), route_.bundle);
  }
  deliveries_.push_back({id, std::move(files)});
  return id;
}

std::string Courier::pack_files(const std::map<std::string, fs::path>& by_name) {
  std::vector<agent::ParcelFile> files;
  for (const auto& [name, path] : by_name) {
    if (!hashes_.contains(path)) hashes_[path] = sha256({os::map_file(path)});
    files.push_back({name, hashes_[path]});
  }
  return pack(std::move(files), [&](const std::string& name) { return by_name.at(name); });
}

std::string Courier::pack_values(const Bytes& values) {
  return pack({{"values", sha256({values})}}, [&](const std::string& name) {
    os::write_file(scratch_.path() / name, values.text());
    return scratch_.path() / name;
  });
}

void Courier::deliver_backend(const std::string& backend, double limit_s) {
  if (route_.backends.empty() || !fs::is_directory(route_.backends / backend)) return;
  if (!delivered_.insert(backend).second) return;
  std::map<std::string, fs::path> files;
  for (const fs::path& file : fs::directory_iterator(route_.backends / backend))
    files[file.filename()] = file;
  std::string id = pack_files(files);
  // The loader passes over a folder that was not there when the agent started.
  if (!deliveries_.empty()) ask({{"kind", "deliver"}}, {.most_s = limit_s});
  backends_.push_back(std::move(id));
}

Json Courier::ask(Json errand, Outlook outlook) {
  errand["protocol"] = agent::protocol;
  errand["deliveries"] = std::exchange(deliveries_, {});
  errand["plugins"] = outlook.libraries = backends_;
  const std::string name = fmt::format("{}-{}", visit_, ++serial_);
  const fs::path file = scratch_.path() / "errand";
  write_cbor(file, errand);
  connection_.send(file, in_inbox(name), route_.bundle);
  route_.run(name, outlook);
  // An earlier answer may still be mapped, and must not pass for this one.
  const fs::path received = scratch_.path() / "answer";
  fs::remove(received);
  connection_.receive(in_inbox(name + agent::answer_suffix), received, route_.bundle);
  Json answer;
  try {
    answer = read_cbor(received);
  } catch (const UserError&) {
    throw DeviceError("its answer arrived damaged. Check the cable, and that the device has room.");
  }
  if (answer.contains("fault")) throw DeviceError(answer["fault"].get<std::string>());
  return answer;
}

}  // namespace nngauge::remote
