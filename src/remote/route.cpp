#include "remote/route.h"

#include <cstdlib>
#include <thread>

#include "base/error.h"
#include "base/sha256.h"
#include "base/text.h"
#include "os/clock.h"
#include "remote/agent/protocol.h"

namespace nngauge::remote {
namespace fs = std::filesystem;
namespace {

class ProgramRoute : public Route {
 public:
  ProgramRoute(Connection& connection, const fs::path& program) : connection_(connection) {
    folder = connection.agent_folder();
    backends = program.parent_path();
    name_ = "agent-" + sha256({os::map_file(program)}).substr(0, 16);
    require(connection.shell(fmt::format("mkdir -p {}/{}", folder, agent::inbox)));
    if (in_folder("test -x " + name_).status != 0) {
      const std::string draft = fmt::format("{}/agent{}", agent::inbox, os::now_ns());
      connection.send(program, folder + "/" + draft, "");
      require(in_folder(fmt::format(
          "chmod 700 {0} && find . -maxdepth 1 -name 'agent-*' -mtime +1 -delete; mv {0} {1}",
          draft, name_)));
    }
    // With no request it does nothing, and says so with this status.
    const os::Ending trial = in_folder("./" + name_);
    require({trial.status == 2 && trial.printed.empty() ? 0 : 1, trial.printed});
  }

  void run(const std::string& request, const Expectation& expected) override {
    std::string script = "LD_LIBRARY_PATH=";
    for (const std::string& id : expected.libraries)
      script += fmt::format("$PWD/{}/{}:", agent::store, id);
    // An empty entry would stand for the working directory.
    script += fmt::format("${{LD_LIBRARY_PATH:-/nonexistent}} ./{} {}", name_, request);
    os::Ending ending = in_folder(script, expected.most_s);
    for (std::size_t deaths = 0; ending.status != 0 && deaths < expected.deaths; ++deaths) {
      ending = in_folder(script, expected.most_s);
    }
    require(ending);
  }

 private:
  os::Ending in_folder(const std::string& script, double extra_s = 0) {
    return connection_.shell(fmt::format("cd {} && {{ {}; }}", folder, script), "", extra_s);
  }

  void require(const os::Ending& ending) const {
    if (ending.status == 0) return;
    throw DeviceError(fmt::format("the agent does not run in {}: {}.", folder,
                                  ending.printed.empty() ? "it was killed" : ending.printed));
  }

  Connection& connection_;
  std::string name_;
};

class AppRoute : public Route {
 public:
  explicit AppRoute(Connection& connection) : connection_(connection) {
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

Identity identify(Connection& connection) {
  const os::Ending ending = connection.shell(
      "echo =$(uname -m); "
      "if command -v param >/dev/null; then echo =ohos; echo =$(param get const.product.model); "
      "echo =$(param get const.product.software.version); "
      "elif command -v getprop >/dev/null; then echo =android; echo =$(getprop ro.product.model); "
      "echo =Android $(getprop ro.build.version.release); "
      "else echo =linux; echo =; echo =; fi");
  // A login may print a banner.
  std::vector<std::string> facts;
  for (const std::string_view line : split(ending.printed, '\n')) {
    if (line.starts_with('=')) facts.emplace_back(trim(line.substr(1)));
  }
  if (facts.size() < 4) throw DeviceError("its shell does not say what it is: " + ending.printed);
  const auto last = facts.end();
  return {last[-3] + "-" + last[-4], last[-2], last[-1]};
}

std::unique_ptr<Route> open_route(Connection& connection, const Identity& identity) {
  std::string why = fmt::format(
      "there is no agent for {} here. docs/devices.md says how to build one.", identity.platform);
  try {
    if (const auto program =
            os::find_own_file(fmt::format("agents/{}/nngauge-agent", identity.platform))) {
      return std::make_unique<ProgramRoute>(connection, *program);
    }
  } catch (const DeviceError& error) {
    why = error.what();
  }
  if (connection.kind() != TransportKind::hdc) throw DeviceError(why);
  try {
    return std::make_unique<AppRoute>(connection);
  } catch (const DeviceError& error) {
    throw DeviceError(fmt::format("{}\nNor can a program be used: {}", error.what(), why));
  }
}

}  // namespace nngauge::remote
