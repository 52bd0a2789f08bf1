#include "remote/attached.h"

#include <algorithm>
#include <iterator>
#include <sstream>

#include "base/error.h"
#include "base/text.h"
#include "os/clock.h"
#include "os/process.h"

namespace nngauge::remote {
namespace {

using Words = std::vector<std::string>;

// The lines that have two words or more.
std::vector<Words> table_from(const Words& command) {
  constexpr double limit_s = 10;
  std::vector<Words> rows;
  const std::int64_t start_ns = os::now_ns();
  std::string printed;
  try {
    printed = os::run_program(command, [&] {
                if (os::seconds_since(start_ns) > limit_s) fail("no answer");
              }).printed;
  } catch (const UserError&) {
    return rows;
  }
  for (const std::string_view line : split(printed, '\n')) {
    std::istringstream stream{std::string(line)};
    Words words(std::istream_iterator<std::string>(stream), {});
    if (words.size() >= 2) rows.push_back(std::move(words));
  }
  return rows;
}

}  // namespace

std::vector<Attached> list_attached() {
  std::vector<Attached> all;
  // KEY, USB or TCP, state, name. Its serial ports are listed too, whatever is on them.
  for (const Words& row : table_from({"hdc", "list", "targets", "-v"})) {
    if (row.size() < 3 || (row[1] != "USB" && row[1] != "TCP")) continue;
    // Its own "Ready" is a device that is not connected yet.
    const std::string state = row[2] == "Ready" ? "not connected" : lower_case(row[2]);
    all.push_back(
        {"hdc:" + row[0], state == "connected" ? "ready" : state, row.size() > 3 ? row[3] : ""});
  }
  // SERIAL, state, then KEY:VALUE pairs.
  for (const Words& row : table_from({"adb", "devices", "-l"})) {
    if (row[0] == "List" || row[0] == "*" || row[0].ends_with(':')) continue;
    const auto model = std::find_if(
        row.begin(), row.end(), [](const std::string& word) { return word.starts_with("model:"); });
    const std::string state = row[1] == "no" ? "no permissions" : row[1];
    all.push_back({"adb:" + row[0], state == "device" ? "ready" : state,
                   model != row.end() ? model->substr(model->find(':') + 1) : ""});
  }
  return all;
}

}  // namespace nngauge::remote
