// Takes requests and their files to an agent, and brings back the answers.
#pragma once

#include <map>
#include <set>

#include "base/json.h"
#include "remote/agent/protocol.h"
#include "remote/route.h"

namespace nngauge::remote {

class AgentClient {
 public:
  // Unless it is to `keep` them, the job's models and inputs leave the device when it ends.
  AgentClient(Connection& connection, Route& route, bool keep);
  ~AgentClient() { end_job(); }
  AgentClient(const AgentClient&) = delete;
  AgentClient& operator=(const AgentClient&) = delete;

  // Withdraws the request that may still be at work, and removes the job's files. False if the
  // device could not be made to.
  bool end_job() noexcept;

  // These are on the device already.
  void know(const std::vector<std::string>& file_sets) {
    there_.insert(file_sets.begin(), file_sets.end());
  }

  // Each sends a file set, unless the device has it, and gives its id. The next request delivers
  // it.
  std::string pack_files(const std::map<std::string, std::filesystem::path>& by_name);
  std::string pack_values(const Bytes& values);
  std::string pack_values(const std::filesystem::path& file);
  // Where the route pushes backends, and has this one.
  void deliver_backend(const std::string& backend, double limit_s);

  // Copies a file of the inbox here. One that does not have this hash is a DeviceError.
  void fetch(const std::string& name, const std::filesystem::path& file, std::uintmax_t bytes,
             const std::string& hash);

  // The agent's answer, with "value" or "failure".
  Json ask(Json request, Expectation expected);

 private:
  enum class Owner : std::uint8_t { user, nngauge };

  // Gives the file's name in the inbox.
  std::string send(const std::filesystem::path& file);
  std::string pack_files(const std::map<std::string, std::filesystem::path>& by_name, Owner owner);
  std::string pack(std::vector<agent::SentFile> files, Owner owner,
                   const std::function<std::filesystem::path(const std::string&)>& local);
  [[nodiscard]] std::string in_inbox(const std::string& name) const;

  Connection& connection_;
  Route& route_;
  bool keep_;
  std::optional<bool> ended_;
  os::TempDir scratch_;
  std::string job_id_;  // Starts the name of each of our files in the inbox.
  int serial_ = 0;
  std::set<std::string> there_;
  std::vector<agent::FileSet> deliveries_;
  std::set<std::string> delivered_;    // The names of the backends that were sent.
  std::vector<std::string> backends_;  // The ids of their file sets, and of the agent's.
  std::map<std::filesystem::path, std::string> hashes_;
};

}  // namespace nngauge::remote
