#pragma once

#include <map>

#include "backend/formats.h"
#include "measure/runner.h"

namespace nngauge {

// One --option.
struct BackendOption {
  std::string backend;
  std::string key;
  std::string value;
};

// From BACKEND.KEY=VALUE. An unknown backend is a UserError.
BackendOption parse_backend_option(const std::string& text);

// By backend, then by key.
using BackendOptions = std::map<std::string, std::map<std::string, std::string>>;

// Those that the cases may use.
int core_count(const Conditions& conditions);

// What the backends have where the cases run. Each is asked once, and only when it is needed.
class Runtimes {
 public:
  Runtimes(const Conditions& conditions, Control control, bool self_test = false)
      : conditions_(conditions), control_(std::move(control)), self_test_(self_test) {}

  const RuntimeInfo& of(const std::string& backend);
  // With its GPU's adapters among the devices, or why there is none. That loads their drivers.
  const RuntimeInfo& with_adapters(const std::string& backend);
  // All that the format's backend has but the GPU, or else its usual one.
  std::vector<Device> devices(const ModelFormat& format);
  // Throws Unavailable unless the format can run on that device here.
  void require(const ModelFormat& format, Device device);
  // With the values as the backends spell them. An unknown key or choice is a UserError.
  BackendOptions checked(const std::vector<BackendOption>& options);

 private:
  Conditions conditions_;
  Control control_;
  bool self_test_;
  std::map<std::string, RuntimeInfo> known_;
  std::map<std::string, RuntimeInfo> with_adapters_;
};

}  // namespace nngauge
