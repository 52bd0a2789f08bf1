// An agent that is pushed, and started by the device's shell for each request.
#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/sha256.h"
#include "base/sha256_file.h"
#include "base/text.h"
#include "os/clock.h"
#include "os/folder.h"
#include "remote/agent/protocol.h"
#include "remote/route.h"

namespace nngauge::remote {
namespace fs = std::filesystem;
namespace {

// By their paths within its file set.
std::map<std::string, fs::path> files_of(const AgentFiles& agent) {
  std::map<std::string, fs::path> files{{agent_program, agent.folder / agent_program}};
  if (agent.kind != os::AgentKind::standalone) return files;
  for (const fs::path& library : os::list_folder(agent.folder / agent_libraries).files)
    files[agent_libraries / library.filename()] = library;
  return files;
}

std::string hash_of(const std::map<std::string, fs::path>& files) {
  std::string all;
  for (const auto& [name, path] : files) all += name + sha256_of_file(path);
  return sha256({Bytes::own(std::move(all))}).substr(0, 32);
}

// A shell that takes a program for a script prints pieces of it.
std::string quotable(std::string_view printed) {
  constexpr std::size_t most = 300;
  std::string text(printed.substr(0, most));
  std::replace_if(text.begin(), text.end(), [](char c) { return c < ' ' || c > '~'; }, ' ');
  return text.empty() ? "it was killed" : text;
}

class ProgramRoute : public Route {
 public:
  ProgramRoute(Connection& connection, const AgentFiles& agent) : connection_(connection) {
    const auto files = files_of(agent);
    kind = agent.kind;
    folder = connection.agent_folder();
    file_set = hash_of(files);
    backends = agent.folder;
    const std::string place = fmt::format("{}/{}", agent::store, file_set);
    start_ = fmt::format("{}/{}", place, agent_program);
    if (const auto& emulation = connection.emulation()) {
      // Starting through the loader would hide the emulated processor's features from ncnn.
      start_.insert(0, emulation->start + " ");
    } else if (kind == os::AgentKind::standalone) {
      start_.insert(0, fmt::format("{}/{}/{} ", place, agent_libraries, agent_loader));
    }
    make_folder();
    if (in_folder("test -d " + place).status != 0) push(files, place);
    try_out(place);
  }

  void run(const std::string& request, const Expectation& expected) override {
    const std::string script =
        fmt::format("{} {} {}", started(expected.libraries), request, start_);
    os::Ending ending = in_folder(script, expected.most_s);
    for (std::size_t deaths = 0; ending.status != 0 && deaths < expected.deaths; ++deaths) {
      ending = in_folder(script, expected.most_s);
    }
    require(ending);
  }

 private:
  void make_folder() {
    const os::Ending made = connection_.shell(
        fmt::format("umask 077; mkdir -p {0} && chmod 700 {0} && mkdir -p {0}/{1} {0}/{2}", folder,
                    agent::inbox, agent::store));
    if (made.status == 0) return;
    throw DeviceError(
        fmt::format("{} cannot be made a private folder: {}. If it is another user's, have that "
                    "user delete it.",
                    folder, quotable(made.printed)));
  }

  // It appears whole or not at all.
  void push(const std::map<std::string, fs::path>& files, const std::string& place) {
    const std::string draft = fmt::format("{}/agent{}", agent::inbox, os::now_ns());
    require(in_folder(fmt::format("mkdir -p {}/{}", draft, agent_libraries)));
    std::string sent;
    for (const auto& [name, path] : files) {
      connection_.send(path, fmt::format("{}/{}/{}", folder, draft, name), "");
      sent += fmt::format(" {}/{}", draft, name);
    }
    require(in_folder(
        fmt::format("chmod 700{0} && if test -d {2}; then rm -rf {1}; else mv {1} {2}; fi", sent,
                    draft, place)));
  }

  // Only the kernel knows what it can execute.
  void try_out(const std::string& place) {
    const os::Ending trial = in_folder(started({}));
    if (trial.printed.find(agent::greeting) != std::string::npos) return;
    in_folder("rm -rf " + place);
    throw DeviceError(fmt::format("the {} agent does not run there: {}. {}.", name_of(kind),
                                  quotable(trial.printed), explanation(trial.printed)));
  }

  [[nodiscard]] std::string explanation(const std::string& printed) const {
    const std::string said = lower_case(printed);
    const auto says = [&](std::initializer_list<const char*> phrases) {
      return std::any_of(phrases.begin(), phrases.end(), [&](const char* phrase) {
        return said.find(phrase) != std::string::npos;
      });
    };
    if (connection_.emulation())
      return "Name a 64-bit processor that `qemu-aarch64 -cpu help` lists, as in --on "
             "arm:cortex-a53";
    if (says({"permission denied", "not permitted"}))
      return "The device lets no pushed program run in " + folder;
    // Each shell has its own words for it, and some go on to read the file as a script.
    // Such a shell prints the file's start, whose "ELF" is not the "elf" of /proc/self.
    if (says({"format error", "not executable", "cannot execute binary", "syntax error"}) ||
        printed.find("ELF") != std::string::npos) {
      return "Its kernel refuses 64-bit programs, so the system is a 32-bit one, as the usual "
             "RK3568 image of OpenHarmony is. There is no 32-bit agent: install a 64-bit image";
    }
    if (kind == os::AgentKind::native && says({"not found", "no such file"}))
      return "The system lacks the 64-bit loader or a library that it needs";
    return "Check that the device has room, and a kernel from Linux 3.7 on";
  }

  // The command, with the file sets whose libraries it may load.
  [[nodiscard]] std::string started(const std::vector<std::string>& libraries) const {
    std::string path;
    for (const std::string& id : libraries) path += fmt::format("$PWD/{}/{}:", agent::store, id);
    // Nothing of the device's own may be loaded into a standalone agent.
    if (kind == os::AgentKind::standalone) {
      return fmt::format(
          "unset LD_PRELOAD; LC_ALL=C LD_LIBRARY_PATH=$PWD/{}/{}/{}:{}/nonexistent {}",
          agent::store, file_set, agent_libraries, path, start_);
    }
    // An empty entry would stand for the working directory.
    return fmt::format("LD_LIBRARY_PATH={}${{LD_LIBRARY_PATH:-/nonexistent}} {}", path, start_);
  }

  os::Ending in_folder(const std::string& script, double extra_s = 0) {
    return connection_.shell(fmt::format("umask 077; cd {} && {{ {}; }}", folder, script), "",
                             extra_s);
  }

  void require(const os::Ending& ending) const {
    if (ending.status == 0) return;
    throw DeviceError(
        fmt::format("the agent does not run in {}: {}.", folder, quotable(ending.printed)));
  }

  Connection& connection_;
  std::string start_;  // The words that start the program.
};

}  // namespace

std::unique_ptr<Route> program_route(Connection& connection, const AgentFiles& agent) {
  return std::make_unique<ProgramRoute>(connection, agent);
}

}  // namespace nngauge::remote
