#include "remote/transport.h"

#include <iterator>
#include <sstream>
#include <thread>

#include "base/error.h"
#include "base/text.h"
#include "os/clock.h"

namespace nngauge::remote {
namespace {

std::string printed_by(const Words& command) {
  constexpr double limit_s = 10;
  const std::int64_t start_ns = os::now_ns();
  const auto watch = [&] {
    if (os::seconds_since(start_ns) > limit_s) fail("no answer");
  };
  try {
    return run_tool(command, watch).printed;
  } catch (const UserError&) {
    return "";
  }
}

}  // namespace

os::Ending run_tool(const Words& words, const std::function<void()>& while_waiting) {
  constexpr double patience_s = 20;
  const std::int64_t start_ns = os::now_ns();
  while (true) {
    os::Ending ending = os::run_program(words, while_waiting);
    // With this code hdc has carried out nothing.
    const bool connecting =
        words.at(0) == "hdc" && ending.printed.find("[E000004]") != std::string::npos;
    if (!connecting || os::seconds_since(start_ns) > patience_s) return ending;
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    while_waiting();
  }
}

Address parse_address(const std::string& text) {
  const std::size_t colon = std::min(text.find(':'), text.size());
  const auto kind = parse_enum<TransportKind>(lower_case(trim(text.substr(0, colon))));
  const std::string id(trim(text.substr(std::min(colon + 1, text.size()))));
  // Wireless debugging gives serials such as "adb-X (2)._adb-tls-connect._tcp".
  const bool odd = id.starts_with('-') ||
                   id.find_first_of("\t\n\"'`$\\;|&<>") != std::string::npos ||
                   (kind != TransportKind::adb && id.find_first_of(" ()") != std::string::npos);
  if (!kind || odd || (kind == TransportKind::ssh && id.empty())) {
    fail("--on {}: write arm, hdc:ID, adb:ID or ssh:HOST. `nngauge doctor` lists the devices.",
         text);
  }
  return {*kind, id, text};
}

std::unique_ptr<Transport> make_transport(const Address& address,
                                          const std::filesystem::path& scratch) {
  constexpr std::array makers{hdc_transport, adb_transport, ssh_transport, emulator_transport};
  return makers.at(static_cast<std::size_t>(address.kind))(address.id, scratch);
}

std::vector<Attached> list_attached() {
  std::vector<Attached> all = hdc_devices(printed_by({"hdc", "list", "targets", "-v"}));
  for (Attached& device : adb_devices(printed_by({"adb", "devices", "-l"})))
    all.push_back(std::move(device));
  return all;
}

std::vector<Words> rows_of(std::string_view printed) {
  std::vector<Words> rows;
  for (const std::string_view line : split(printed, '\n')) {
    std::istringstream stream{std::string(line)};
    Words words(std::istream_iterator<std::string>(stream), {});
    if (words.size() >= 2) rows.push_back(std::move(words));
  }
  return rows;
}

Words joined(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

}  // namespace nngauge::remote
