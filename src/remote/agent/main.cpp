// `nngauge-agent NAME START...` answers one request in the working directory. The host pushes and
// starts it. START are the words that start it again, for its workers.
#include <fmt/core.h>

#include "measure/link.h"
#include "measure/worker.h"
#include "remote/agent/agent.h"
#include "remote/agent/protocol.h"

// NOLINTNEXTLINE(bugprone-exception-escape): only a failure to print the last message can.
int main(int argc, char** argv) {
  if (argc < 2) {
    fmt::print("{}\n", nngauge::agent::greeting);
    return 2;
  }
  if (std::string_view(argv[1]) == nngauge::worker_argument) nngauge::run_worker();
  try {
    nngauge::start_workers_with({argv + 2, argv + argc});
    nngauge::agent::Agent(std::filesystem::current_path()).answer(argv[1]);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
  }
  // Runtimes' static destructors have nothing to add, and some crash.
  std::_Exit(0);
}
