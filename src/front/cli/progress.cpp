#include "front/cli/progress.h"

#include <fmt/core.h>

#include <algorithm>

#include "os/clock.h"
#include "os/terminal.h"

namespace nngauge::cli {

ProgressBar::ProgressBar() : width_(os::terminal_width(stderr)) {}

void ProgressBar::show(double done, const std::string& doing) {
  // Each drawing wakes the terminal, on the machine that is being measured.
  constexpr std::int64_t rest_ns = 200'000'000;
  constexpr std::size_t cells = 24;
  if (!width_ || os::now_ns() - drawn_ns_ < rest_ns) return;
  drawn_ns_ = os::now_ns();
  const double share = std::clamp(done, 0.0, 1.0);
  const std::string filled(static_cast<std::size_t>(share * cells), '#');
  const std::string line = fmt::format("[{:.<{}}] {:3.0f}%  {}", filled, cells, share * 100, doing);
  std::fputs(fmt::format("\r{:.{}}\x1b[K", line, *width_ - 1).c_str(), stderr);
}

void ProgressBar::wipe() {
  if (drawn_ns_ != 0) std::fputs("\r\x1b[K", stderr);
  drawn_ns_ = 0;
}

}  // namespace nngauge::cli
