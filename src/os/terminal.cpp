#include "os/terminal.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>

#include "os/clock.h"

namespace nngauge::os {
namespace {

std::atomic<std::int64_t> interrupted_ns;

void on_interrupt(int signal) {
  // `timeout` and some shells send one signal twice: to the process, and to its group.
  constexpr std::int64_t echo_ns = 200'000'000;
  std::int64_t first_ns = 0;
  if (interrupted_ns.compare_exchange_strong(first_ns, now_ns())) return;
  if (now_ns() - first_ns < echo_ns || signal == SIGHUP) return;
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

std::optional<int> terminal_width(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col > 0 ? size.ws_col : 100;
}

bool streams_are_merged() {
  struct stat output{};
  struct stat error{};
  return fstat(STDOUT_FILENO, &output) == 0 && fstat(STDERR_FILENO, &error) == 0 &&
         output.st_dev == error.st_dev && output.st_ino == error.st_ino;
}

void catch_interrupts() {
  std::signal(SIGINT, on_interrupt);
  std::signal(SIGTERM, on_interrupt);
  // Under nohup it stays ignored.
  if (std::signal(SIGHUP, on_interrupt) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
}

void fill_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

bool interrupted() { return interrupted_ns != 0; }

}  // namespace nngauge::os
