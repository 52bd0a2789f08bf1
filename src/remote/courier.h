// Takes errands and their files to an agent, and brings back the answers.
#pragma once

#include <map>
#include <set>

#include "agent/errand.h"
#include "base/json.h"
#include "remote/route.h"

namespace nngauge::remote {

class Courier {
 public:
  Courier(Connection& connection, Route& route);
  // Withdraws the errand that may still be at work.
  ~Courier();
  Courier(const Courier&) = delete;
  Courier& operator=(const Courier&) = delete;

  // These are on the device already.
  void know(const std::vector<std::string>& parcels) {
    there_.insert(parcels.begin(), parcels.end());
  }

  // Each sends a parcel, unless the device has it, and gives its id. The next errand delivers it.
  std::string pack_files(const std::map<std::string, std::filesystem::path>& by_name);
  std::string pack_values(const Bytes& values);
  // Where the route pushes backends, and has this one.
  void deliver_backend(const std::string& backend, double limit_s);

  // The agent's answer, with "value" or "failure".
  Json ask(Json errand, Outlook outlook);

 private:
  std::string pack(std::vector<agent::ParcelFile> files,
                   const std::function<std::filesystem::path(const std::string&)>& local);
  [[nodiscard]] std::string in_inbox(const std::string& name) const;

  Connection& connection_;
  Route& route_;
  os::TempDir scratch_;
  std::string visit_;  // Starts the name of each of our files in the inbox.
  int serial_ = 0;
  std::set<std::string> there_;
  std::vector<agent::Parcel> deliveries_;
  std::set<std::string> delivered_;    // Backends by name,
  std::vector<std::string> backends_;  // and their parcels.
  std::map<std::filesystem::path, std::string> hashes_;
};

}  // namespace nngauge::remote
