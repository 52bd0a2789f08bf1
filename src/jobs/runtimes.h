#pragma once

#include <map>

#include "measure/runner.h"

namespace nngauge {

// By backend, then by key.
using BackendOptions = std::map<std::string, std::map<std::string, std::string>>;

// Those that the cases may use.
int core_count(const Isolation& isolation);

// What the backends have where the cases run. Each is asked once, and only when it is needed.
class Runtimes {
 public:
  Runtimes(const Isolation& isolation, Control control, bool self_test = false)
      : isolation_(isolation), control_(std::move(control)), self_test_(self_test) {}

  const RuntimeInfo& of(const std::string& backend);

  // Those of `asked`; with none asked, all that the backend has, or else its usual one.
  std::vector<std::string> devices(const std::string& backend,
                                   const std::vector<std::string>& asked);

  // Throws Unavailable unless the backend can run on that device here.
  void require(const std::string& backend, const std::string& device);

  // Reads BACKEND.KEY=VALUE. An unknown backend, key or choice is a UserError.
  BackendOptions parse_options(const std::vector<std::string>& texts);

 private:
  Isolation isolation_;
  Control control_;
  bool self_test_;
  std::map<std::string, RuntimeInfo> known_;
};

}  // namespace nngauge
