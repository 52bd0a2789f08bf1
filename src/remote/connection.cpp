#include "remote/connection.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "os/clock.h"

namespace nngauge::remote {
namespace fs = std::filesystem;
namespace {

// hdc, and adb before Android 7, exit with 0 whatever the command did.
constexpr std::string_view status_marker = "nngauge-status=";

constexpr std::array how_to_get{"It is in toolchains/ of the HarmonyOS SDK",
                                "It is in Android's platform tools", "Install OpenSSH's client"};
constexpr std::array what_to_check{
    "Check the cable and that the device allows debugging; `nngauge doctor` lists the devices",
    "Check the cable and that the device allows debugging; `nngauge doctor` lists the devices",
    "Check that ssh reaches it without asking for a password"};

// ssh carries a file as the standard input or output of `cat`, which every board has.
std::vector<std::string> redirected(std::vector<std::string> words, char arrow,
                                    const fs::path& file) {
  words.insert(words.begin(), {"sh", "-c", fmt::format(R"(exec "$@" {} "$0")", arrow), file});
  return words;
}

}  // namespace

Address parse_address(const std::string& text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const auto carrier = parse_enum<Carrier>(lower_case(trim(text.substr(0, colon))));
  const std::string id(trim(text.substr(std::min(colon + 1, text.size()))));
  const bool odd =
      id.starts_with('-') || id.find_first_of(" \t\n\"'`$\\;|&<>()") != std::string::npos;
  if (!carrier || odd || (carrier == Carrier::ssh && id.empty())) {
    fail("--on {}: write hdc:ID, adb:ID or ssh:HOST. `nngauge doctor` lists the devices.", text);
  }
  return {*carrier, id};
}

Connection::Connection(Address address, double timeout_s, std::function<bool()> cancelled)
    : address_(std::move(address)), timeout_s_(timeout_s), cancelled_(std::move(cancelled)) {
  if (const std::string tool(name_of(carrier())); !os::find_program(tool)) {
    throw DeviceError(fmt::format("{} is not on the PATH. {}.", tool,
                                  how_to_get.at(static_cast<std::size_t>(carrier()))));
  }
}

Connection::~Connection() {
  if (carrier() != Carrier::ssh) return;
  try {
    cancelled_ = Control().cancelled;
    std::ignore = run(command({"-O", "exit"}, "", {}), 5);
  } catch (const std::exception&) {
    return;  // The shared connection ends by itself when it is idle.
  }
}

Connection::Words Connection::command(const Words& verb, const std::string& bundle,
                                      const Words& operands) const {
  Words words{std::string(name_of(carrier()))};
  const auto add = [&](const Words& more) { words.insert(words.end(), more.begin(), more.end()); };
  if (carrier() == Carrier::ssh) {
    add({"-T", "-oBatchMode=yes", "-oConnectTimeout=15", "-oServerAliveInterval=5"});
    // A socket's path has room for about 100 bytes, of which ssh takes 17.
    if (const std::string socket = scratch_.path() / "ssh"; socket.size() < 80) {
      add({"-oControlMaster=auto", "-oControlPersist=60", "-S", socket});
    }
    add(verb);
    // Only the URI form takes a port.
    const bool has_port = std::count(address_.id.begin(), address_.id.end(), ':') == 1;
    add({"--", (has_port ? "ssh://" : "") + address_.id});
  } else {
    if (!address_.id.empty()) add({carrier() == Carrier::hdc ? "-t" : "-s", address_.id});
    add(verb);
    if (!bundle.empty()) add({"-b", bundle});
  }
  add(operands);
  return words;
}

os::Ending Connection::run(const Words& words, double limit_s) const {
  const std::int64_t start_ns = os::now_ns();
  try {
    os::Ending ending = os::run_program(words, [&] {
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
                                    : fmt::format("{} says \"{}\"", name_of(carrier()), said),
                                what_to_check.at(static_cast<std::size_t>(carrier()))));
}

os::Ending Connection::shell(const std::string& script, const std::string& bundle, double extra_s) {
  const std::string whole = fmt::format("({}) 2>&1; echo {}$?", script, status_marker);
  // A login shell need not be a POSIX one.
  os::Ending ending =
      run(carrier() == Carrier::ssh ? command({}, "", {"sh -c " + shell_word(whole)})
                                    : command({"shell"}, bundle, {whole}),
          timeout_s_ + extra_s);
  const std::size_t at = ending.printed.rfind(status_marker);
  if (at == std::string::npos) give_up(ending);
  return {static_cast<int>(std::strtol(&ending.printed[at + status_marker.size()], nullptr, 10)),
          std::string(trim(std::string_view(ending.printed).substr(0, at)))};
}

void Connection::transfer(const Words& words, std::uintmax_t bytes) const {
  constexpr double slowest_bytes_per_s = 100'000;
  const os::Ending ending =
      run(words, timeout_s_ + static_cast<double>(bytes) / slowest_bytes_per_s);
  const bool finished = carrier() == Carrier::hdc
                            ? ending.printed.find("FileTransfer finish") != std::string::npos
                            : ending.status == 0;
  if (!finished) give_up(ending);
}

void Connection::send(const fs::path& file, const std::string& remote, const std::string& bundle) {
  // hdc joins its arguments and splits them again, so it is not shown the user's name.
  const fs::path plain = scratch_.path() / "outgoing";
  fs::remove(plain);
  fs::create_symlink(fs::absolute(file), plain);
  const std::array<Words, 3> ways{command({"file", "send"}, bundle, {plain, remote}),
                                  command({"push"}, "", {fs::canonical(file), remote}),
                                  redirected(command({}, "", {"cat > " + remote}), '<', file)};
  transfer(ways.at(static_cast<std::size_t>(carrier())), fs::file_size(file));
}

void Connection::receive(const std::string& remote, const fs::path& file,
                         const std::string& bundle) {
  constexpr std::uintmax_t large_answer = 50 << 20;
  const std::array<Words, 3> ways{command({"file", "recv"}, bundle, {remote, file}),
                                  command({"pull"}, "", {remote, file}),
                                  redirected(command({}, "", {"cat " + remote}), '>', file)};
  transfer(ways.at(static_cast<std::size_t>(carrier())), large_answer);
}

void Connection::sign_off(const std::string& script, const std::string& bundle) noexcept {
  try {
    cancelled_ = Control().cancelled;
    timeout_s_ = 5;
    shell(script, bundle);
  } catch (const std::exception&) {
    return;  // The agent clears out old files by itself.
  }
}

}  // namespace nngauge::remote
