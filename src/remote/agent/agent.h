// The device's side of --on: carries out requests in a folder of its own.
#pragma once

#include <filesystem>

namespace nngauge::agent {

class Agent {
 public:
  // Makes the folder, which only this user can read.
  explicit Agent(const std::filesystem::path& root);

  // Writes the answer, unless the host withdraws the request by deleting it. If an earlier process
  // died over this request, it goes on from there.
  void answer(const std::string& name) const;

  // Answers requests as they arrive. This is how the app works, where no program can be started.
  [[noreturn]] void serve() const;

 private:
  std::filesystem::path root_;
};

}  // namespace nngauge::agent
