#include "remote/agent_client.h"

#include <random>

#include "base/sha256.h"
#include "base/sha256_file.h"
#include "measure/protocol.h"

namespace nngauge::remote {
namespace fs = std::filesystem;

namespace {

constexpr const char* damaged_answer =
    "its answer arrived damaged. Check the cable, and that the device has room.";

}  // namespace

AgentClient::AgentClient(Connection& connection, Route& route, bool keep)
    : connection_(connection),
      route_(route),
      keep_(keep),
      job_id_(fmt::format("{:08x}", std::random_device()())) {
  if (!route.file_set.empty()) backends_.push_back(route.file_set);
}

bool AgentClient::end_job() noexcept {
  if (!ended_) {
    ended_ = connection_.run_last(
        fmt::format("cd {0} && rm -rf {2}/{1}-* {3}/{1}-* {4}/{1}", route_.folder, job_id_,
                    agent::inbox, agent::store, agent::jobs),
        route_.bundle);
  }
  return *ended_;
}

std::string AgentClient::in_inbox(const std::string& name) const {
  return fmt::format("{}/{}/{}", route_.folder, agent::inbox, name);
}

std::string AgentClient::send(const fs::path& file) {
  std::string name = fmt::format("{}-{}", job_id_, ++serial_);
  connection_.send(file, in_inbox(name), route_.bundle);
  return name;
}

void AgentClient::fetch(const std::string& name, const fs::path& file, std::uintmax_t bytes,
                        const std::string& hash) {
  connection_.receive(in_inbox(name), file, route_.bundle, bytes);
  if (sha256_of_file(file) != hash) throw DeviceError(damaged_answer);
}

std::string AgentClient::pack(std::vector<agent::SentFile> files, Owner owner,
                              const std::function<fs::path(const std::string&)>& local) {
  std::string id = sha256({Bytes::own(Json::to_cbor(files))}).substr(0, 32);
  if (owner == Owner::user && !keep_ && !there_.contains(id)) id.insert(0, job_id_ + "-");
  if (!there_.insert(id).second) return id;
  for (agent::SentFile& file : files) {
    file.sent_as = send(local(file.name));
    // Hashing under emulation would take longer than the job.
    if (connection_.emulation()) file.sha256.clear();
  }
  deliveries_.push_back({id, std::move(files)});
  return id;
}

std::string AgentClient::pack_files(const std::map<std::string, fs::path>& by_name) {
  return pack_files(by_name, Owner::user);
}

std::string AgentClient::pack_files(const std::map<std::string, fs::path>& by_name, Owner owner) {
  std::vector<agent::SentFile> files;
  for (const auto& [name, path] : by_name) {
    if (!hashes_.contains(path)) hashes_[path] = sha256_of_file(path);
    files.push_back({name, hashes_[path]});
  }
  return pack(std::move(files), owner, [&](const std::string& name) { return by_name.at(name); });
}

std::string AgentClient::pack_values(const Bytes& values) {
  return pack({{"values", sha256({values})}}, Owner::user, [&](const std::string& name) {
    os::write_file(scratch_.path() / name, values.text());
    return scratch_.path() / name;
  });
}

std::string AgentClient::pack_values(const fs::path& file) {
  return pack({{"values", sha256_of_file(file)}}, Owner::user,
              [&](const std::string&) { return file; });
}

void AgentClient::deliver_backend(const std::string& backend, double limit_s) {
  if (route_.backends.empty() || !fs::is_directory(route_.backends / backend)) return;
  if (!delivered_.insert(backend).second) return;
  std::map<std::string, fs::path> files;
  for (const fs::path& file : fs::directory_iterator(route_.backends / backend))
    files[file.filename()] = file;
  std::string id = pack_files(files, Owner::nngauge);
  // The loader passes over a folder that was not there when the agent started.
  if (!deliveries_.empty()) ask({{"kind", "deliver"}}, {.most_s = limit_s});
  backends_.push_back(std::move(id));
}

Json AgentClient::ask(Json request, Expectation expected) {
  request["protocol"] = agent::protocol;
  request["keep"] = keep_;
  request["deliveries"] = std::exchange(deliveries_, {});
  request["plugins"] = expected.libraries = backends_;
  const fs::path file = scratch_.path() / "request";
  write_cbor(file, request);
  const std::string name = send(file);
  route_.run(name, expected);
  const fs::path received = scratch_.path() / "answer";
  connection_.receive(in_inbox(name + agent::answer_suffix), received, route_.bundle);
  Json answer;
  try {
    answer = read_cbor(received);
  } catch (const UserError&) {
    throw DeviceError(damaged_answer);
  }
  if (answer.contains("fault")) throw DeviceError(answer["fault"].get<std::string>());
  return answer;
}

}  // namespace nngauge::remote
