#include "remote/route.h"

#include <fmt/core.h>

#include "base/text.h"

namespace nngauge::remote {

std::unique_ptr<Route> open_route(Connection& connection, const Identity& identity,
                                  std::optional<os::AgentKind> only) {
  using enum os::AgentKind;
  const bool maybe_arm = identity.architecture.starts_with("arm") ||
                         identity.architecture == "aarch64" || identity.architecture.empty();
  const std::string platform =
      identity.family + "-" + (maybe_arm ? "aarch64" : identity.architecture);
  std::vector<std::string> causes;
  const auto attempt = [&](os::AgentKind kind, const auto& open) -> std::unique_ptr<Route> {
    try {
      if (only.value_or(kind) == kind) return open();
    } catch (const DeviceError& error) {
      add_once(causes, error.what());
    }
    return nullptr;
  };

  std::unique_ptr<Route> route;
  if (const auto own = find_agent(platform); own && own->kind == native) {
    route = attempt(native, [&] { return program_route(connection, *own); });
  } else if (only == native || !maybe_arm) {
    causes.push_back(fmt::format(
        "there is no agent for {} here. docs/devices.md says how to build one.", platform));
  }
  if (!route && connection.kind() == TransportKind::hdc)
    route = attempt(app, [&] { return app_route(connection); });
  if (!route && maybe_arm)
    route = attempt(standalone, [&] { return program_route(connection, standalone_agent()); });
  if (route) return route;
  if (causes.empty()) {
    throw DeviceError(
        fmt::format("--agent {}: {}. Leave it out.", name_of(only.value_or(app)),
                    only == app ? "only hdc reaches the app" : "that agent is for ARM processors"));
  }
  throw DeviceError(join(causes, "\nAnd "));
}

}  // namespace nngauge::remote
