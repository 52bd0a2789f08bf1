#include "remote/connection.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "os/clock.h"

namespace nngauge::remote {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view start_marker = "nngauge-starts";
// hdc, and adb before Android 7, exit with 0 whatever the command did.
constexpr std::string_view status_marker = "nngauge-status=";

}  // namespace

Connection::Connection(const Address& address, double timeout_s, std::function<bool()> cancelled)
    : kind_(address.kind),
      timeout_s_(timeout_s),
      cancelled_(std::move(cancelled)),
      transport_(make_transport(address, scratch_.path())) {
  if (!os::find_program(transport_->tool)) {
    throw DeviceError(
        fmt::format("{} is not on the PATH. {}.", transport_->tool, transport_->how_to_get));
  }
}

Connection::~Connection() {
  try {
    cancelled_ = Control().cancelled;
    if (const Words last = transport_->close(); !last.empty()) std::ignore = run(last, 5);
  } catch (const std::exception&) {
    return;  // A shared connection ends by itself when it is idle.
  }
}

os::Ending Connection::run(const Words& words, double limit_s) const {
  const std::int64_t start_ns = os::now_ns();
  try {
    os::Ending ending = run_tool(words, [&] {
      if (cancelled_()) throw Cancelled();
      if (os::seconds_since(start_ns) > limit_s) {
        fail("it did not answer within {:.3g} s. Check the connection, or raise --timeout.",
             limit_s);
      }
    });
    std::erase(ending.printed, '\r');
    return ending;
  } catch (const UserError& error) {
    throw DeviceError(error.what());
  }
}

void Connection::give_up(const os::Ending& ending) const {
  constexpr std::size_t most = 300;
  std::string said(trim(ending.printed).substr(0, most));
  std::replace(said.begin(), said.end(), '\n', ' ');
  throw DeviceError(fmt::format("{}. {}.",
                                said.empty()
                                    ? "the connection broke off"
                                    : fmt::format("{} says \"{}\"", transport_->tool, said),
                                transport_->what_to_check));
}

os::Ending Connection::shell(const std::string& script, const std::string& bundle, double extra_s) {
  const std::string whole =
      fmt::format("echo {}; ({}) 2>&1; echo {}$?", start_marker, script, status_marker);
  os::Ending ending = run(transport_->shell(whole, bundle), timeout_s_ + extra_s);
  const std::size_t at = ending.printed.rfind(status_marker);
  const std::size_t start = ending.printed.find(start_marker);
  if (at == std::string::npos || start > at) give_up(ending);
  const std::string_view own = std::string_view(ending.printed).substr(0, at);
  return {static_cast<int>(std::strtol(&ending.printed[at + status_marker.size()], nullptr, 10)),
          std::string(trim(own.substr(start + start_marker.size())))};
}

void Connection::transfer(const Words& words, std::uintmax_t bytes) const {
  constexpr double slowest_bytes_per_s = 100'000;
  const os::Ending ending =
      run(words, timeout_s_ + static_cast<double>(bytes) / slowest_bytes_per_s);
  if (!transport_->transferred(ending)) give_up(ending);
}

void Connection::send(const fs::path& file, const std::string& remote, const std::string& bundle) {
  transfer(transport_->send(file, remote, bundle), fs::file_size(file));
}

void Connection::receive(const std::string& remote, const fs::path& file, const std::string& bundle,
                         std::uintmax_t expected_bytes) {
  // An earlier file may still be mapped, and must not pass for this one.
  fs::remove(file);
  transfer(transport_->receive(remote, file, bundle), expected_bytes);
  transport_->unwrap(file);
}

bool Connection::run_last(const std::string& script, const std::string& bundle) noexcept {
  try {
    cancelled_ = Control().cancelled;
    timeout_s_ = 10;
    return shell(script, bundle).status == 0;
  } catch (const std::exception&) {
    return false;
  }
}

}  // namespace nngauge::remote
