// The installed app, for phones that run no pushed program.
#include <algorithm>
#include <cstdlib>
#include <thread>

#include "base/error.h"
#include "base/text.h"
#include "os/clock.h"
#include "remote/agent/protocol.h"
#include "remote/route.h"

namespace nngauge::remote {
namespace {

class AppRoute : public Route {
 public:
  explicit AppRoute(Connection& connection) : connection_(connection) {
    kind = os::AgentKind::app;
    const char* const renamed = std::getenv("NNGAUGE_BUNDLE");
    bundle = renamed != nullptr ? renamed : "dev.nngauge.app";
    if (shell_word(bundle) != bundle) throw DeviceError("NNGAUGE_BUNDLE is not a bundle's name.");
    folder = "./data/storage/el2/base/haps/entry/files/.agent";
    start();
    // hdc reaches a sandbox only once its app has started, and the app then makes the inbox.
    for (int tries = 0; !has_inbox(tries == 40); ++tries) pause(0.25);
  }
  ~AppRoute() override { connection_.run_last("aa force-stop " + bundle); }

  void run(const std::string& request, const Expectation& expected) override {
    const std::string file = fmt::format("{}/{}/{}", folder, agent::inbox, request);
    os::write_file(scratch_.path() / "go", "go");
    connection_.send(scratch_.path() / "go", file + agent::start_suffix, bundle);
    std::int64_t start_ns = os::now_ns();
    // Each look starts a shell on the device, so there are few while it measures.
    double wait_s = std::min(expected.least_s, 2.0);
    for (std::size_t deaths = 0;;) {
      pause(wait_s);
      if (connection_.shell("test -e " + file + agent::answer_suffix, bundle).status == 0) return;
      const double waited_s = os::seconds_since(start_ns);
      wait_s = std::clamp(std::max(expected.least_s - waited_s, (waited_s - expected.least_s) / 4),
                          0.1, 2.0);
      if (waited_s < expected.least_s + 0.5) continue;
      if (connection_.shell("pidof " + bundle).status != 0) {
        if (deaths++ == expected.deaths)
          throw DeviceError("the app keeps dying. See `hdc shell hilog`.");
        start();
        start_ns = os::now_ns();
      } else if (waited_s > expected.most_s) {
        throw DeviceError(fmt::format(
            "the app gave no answer within {:.3g} s. Keep it in front with the screen unlocked, "
            "check that the device has room, or raise --timeout.",
            expected.most_s));
      }
    }
  }

 private:
  static void pause(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
  }

  void start() {
    const std::string said =
        connection_
            .shell(fmt::format(
                "aa force-stop {0} >/dev/null; aa start -b {0} -a EntryAbility --ps role agent",
                bundle))
            .printed;
    if (said.find("start ability successfully") != std::string::npos) return;
    if (said.find("10106102") != std::string::npos)
      throw DeviceError("its screen is locked. Unlock it.");
    throw DeviceError(
        fmt::format("the app {} does not start. Install it (docs/harmonyos.md), or set "
                    "NNGAUGE_BUNDLE to its name. aa says \"{}\".",
                    bundle, split(said, '\n').front()));
  }

  bool has_inbox(bool last_try) {
    std::string cause = "it made no inbox.";
    try {
      if (connection_.shell(fmt::format("test -d {}/{}", folder, agent::inbox), bundle).status == 0)
        return true;
    } catch (const DeviceError& error) {
      cause = error.what();
    }
    if (!last_try) return false;
    throw DeviceError(
        "the app's files cannot be reached, which needs a debug-signed app and hdc 3.1.0e or "
        "later: " +
        cause);
  }

  Connection& connection_;
  os::TempDir scratch_;
};

}  // namespace

std::unique_ptr<Route> app_route(Connection& connection) {
  return std::make_unique<AppRoute>(connection);
}

}  // namespace nngauge::remote
