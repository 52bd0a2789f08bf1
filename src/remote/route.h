// The two ways to an agent: a program that is pushed, or the installed app.
#pragma once

#include <memory>

#include "remote/connection.h"

namespace nngauge::remote {

// What the device's own shell says of it.
struct Identity {
  std::string platform;  // "ohos-aarch64", "android-aarch64", "linux-x86_64", ...
  std::string product;   // These two may be empty.
  std::string system;
};
Identity identify(Connection& connection);

// What the host expects of one request.
struct Expectation {
  double least_s = 0;
  double most_s = 0;
  std::size_t deaths = 0;              // How often the agent's process may die over it.
  std::vector<std::string> libraries;  // File sets that hold shared objects.
};

class Route {
 public:
  virtual ~Route() = default;

  // Returns when the answer to that request, which is in the inbox, is there too.
  virtual void run(const std::string& request, const Expectation& expected) = 0;

  std::string folder;  // The agent's, on the device.
  std::string bundle;  // Of the app; empty for a program.
  std::filesystem::path
      backends;  // On the host, to be pushed; empty for the app, which has its own.
};

// The program where there is one for this platform and the device runs it; else, over hdc, the app.
std::unique_ptr<Route> open_route(Connection& connection, const Identity& identity);

}  // namespace nngauge::remote
