#include "os/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <ctime>
#include <map>
#include <thread>

#include "base/error.h"
#include "base/text.h"
#include "os/files.h"
#include "os/log_file.h"

namespace nngauge::os {
namespace {

constexpr int child_socket = 3;

std::string signal_text(int signal) {
  static const std::map<int, const char*> names{
      {SIGABRT, "SIGABRT"}, {SIGBUS, "SIGBUS"},   {SIGFPE, "SIGFPE"},   {SIGILL, "SIGILL"},
      {SIGKILL, "SIGKILL"}, {SIGSEGV, "SIGSEGV"}, {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"}};
  const auto name = names.find(signal);
  return fmt::format("{} ({})",
                     name != names.end() ? name->second : fmt::format("signal {}", signal),
                     signal == SIGKILL ? "from outside, or for lack of memory" : strsignal(signal));
}

siginfo_t wait_for(pid_t pid, int options) {
  siginfo_t info{};
  while (waitid(P_PID, static_cast<id_t>(pid), &info, options) != 0 && errno == EINTR) {
  }
  return info;
}

std::chrono::nanoseconds process_cpu_time() {
  timespec used{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
  return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

}  // namespace

Child::Child(std::vector<std::string> arguments, const Descriptor& log) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail("cannot start {}: {}.", arguments.at(0), last_error());
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor far_end(ends[1]);

  std::vector<char*> words(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, log.get(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, log.get(), STDERR_FILENO);
  posix_spawn_file_actions_adddup2(&actions, far_end.get(), child_socket);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  errno = posix_spawnp(&pid_, words[0], &actions, &attributes, words.data(), environ);
  const std::string reason = errno != 0 ? last_error() : "";
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (!reason.empty()) fail("cannot start {}: {}.", arguments[0], reason);
}

Child::~Child() {
  if (pid_ == 0) return;
  kill(-pid_, SIGKILL);
  wait_for(pid_, WEXITED);
}

void Child::freeze() const {
  if (pid_ == 0) return;
  kill(pid_, SIGSTOP);
  wait_for(pid_, WSTOPPED | WEXITED | WNOWAIT);
}

void Child::thaw() const {
  if (pid_ != 0) kill(pid_, SIGCONT);
}

std::string Child::finish() {
  if (pid_ == 0) return "has ended";
  // A process that is already dying keeps its own cause.
  kill(-pid_, SIGKILL);
  const siginfo_t end = wait_for(std::exchange(pid_, 0), WEXITED);
  return end.si_code == CLD_EXITED ? fmt::format("exited with status {}", end.si_status)
                                   : "was killed by " + signal_text(end.si_status);
}

int Child::wait(const std::function<void()>& while_waiting) {
  using std::chrono::milliseconds;
  for (milliseconds pause(1);; pause = std::min(2 * pause, milliseconds(30))) {
    if (const siginfo_t end = wait_for(pid_, WEXITED | WNOHANG); end.si_pid != 0) {
      pid_ = 0;
      return end.si_code == CLD_EXITED ? end.si_status : -1;
    }
    while_waiting();
    std::this_thread::sleep_for(pause);
  }
}

Ending run_program(std::vector<std::string> arguments, const std::function<void()>& while_waiting) {
  const TempDir folder;
  const std::filesystem::path log = folder.path() / "log";
  const int status = Child(std::move(arguments), create_log(log)).wait(while_waiting);
  return {status, std::string(map_file(log).text())};
}

std::vector<std::string> tied_to_parent(std::vector<std::string> arguments) {
  // Nothing is ever sent on the socket, so the read ends when its other end is closed.
  const std::string script =
      fmt::format(R"((read -r _ <&{0}; kill -9 0) & exec "$@" {0}<&-)", child_socket);
  arguments.insert(arguments.begin(), {"/bin/sh", "-c", script, "sh"});
  return arguments;
}

std::optional<std::filesystem::path> find_program(const std::string& name) {
  const char* const folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "", ':')) {
    const auto path = std::filesystem::path(folder) / name;
    if (access(path.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(path)) {
      return std::filesystem::absolute(path);
    }
  }
  return std::nullopt;
}

Descriptor join_parent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  fcntl(child_socket, F_SETFD, FD_CLOEXEC);
  return Descriptor(child_socket);
}

bool wait_until_idle(std::chrono::milliseconds limit) {
  // Longer than a scheduler tick, at which the time of a running thread is booked.
  constexpr std::chrono::milliseconds glance(5);
  for (auto waited = glance; waited <= limit; waited += glance) {
    const auto before = process_cpu_time();
    std::this_thread::sleep_for(glance);
    if (process_cpu_time() - before < std::chrono::nanoseconds(glance) / 10) return true;
  }
  return false;
}

}  // namespace nngauge::os
