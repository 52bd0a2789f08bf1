#include "front/cli/overview.h"

#include <fmt/core.h>

#include "front/serve/serve.h"
#include "models/runtimes.h"
#include "service/project/init.h"
#include "service/service.h"

namespace nngauge::cli {

std::string versions() {
  std::string text = fmt::format("nngauge {}\n", version());
  Runtimes runtimes({}, {});
  for (const std::string& backend : backend_names()) {
    const RuntimeInfo& info = runtimes.of(backend);
    if (!info.unavailable) text += fmt::format("  {} {}\n", info.runtime, info.version);
  }
  return text;
}

std::string overview() {
  std::string out =
      "nngauge runs a model on several runtimes, and says which is fastest, whether the result is\n"
      "still right, which layer broke it, and which operator is slow.\n\n"
      "Usage: nngauge COMMAND [--help]\n\n";
  std::vector<Command> all = commands();
  all.push_back(init_command());
  all.push_back(serve_command());
  for (const Command& command : all)
    out += fmt::format("  {:<9} {}\n", command.name, command.summary);
  return out +
         "\nExit status: 0 all is well; 1 a model failed, was inaccurate or regressed; 2 a wrong "
         "call;\n3 nothing failed, but something is unproven or inconclusive.\n";
}

}  // namespace nngauge::cli
