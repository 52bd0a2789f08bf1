// `nngauge-agent NAME` answers one request in the working directory. The host pushes and starts it.
#include <fmt/core.h>

#include "measure/worker.h"
#include "remote/agent/agent.h"

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to print the last message can.
int main(int argc, char** argv) {
  if (argc != 2) return 2;
  if (std::string_view(argv[1]) == nngauge::worker_argument) nngauge::run_worker();
  try {
    nngauge::agent::Agent(std::filesystem::current_path()).answer(argv[1]);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
  // Runtimes' static destructors have nothing to add, and some crash.
  std::_Exit(0);
}
