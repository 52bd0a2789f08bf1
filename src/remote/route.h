// The two ways to an agent: a program that is pushed, or the installed app.
#pragma once

#include <memory>

#include "remote/agents.h"
#include "remote/identity.h"

namespace nngauge::remote {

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

  os::AgentKind kind = os::AgentKind::native;
  std::string folder;  // The agent's, on the device.
  std::string bundle;  // Of the app; empty for a program.
  // These two are empty for the app, which has its own backends.
  std::string file_set;            // That holds the program, on the device.
  std::filesystem::path backends;  // On the host, to be pushed.
};

// Each throws a DeviceError where the device does not run it.
std::unique_ptr<Route> program_route(Connection& connection, const AgentFiles& agent);
std::unique_ptr<Route> app_route(Connection& connection);

// The first that runs: a native agent, then over hdc the app, then the standalone agent. The first
// two reach the NPU.
std::unique_ptr<Route> open_route(Connection& connection, const Identity& identity,
                                  std::optional<os::AgentKind> only);

}  // namespace nngauge::remote
