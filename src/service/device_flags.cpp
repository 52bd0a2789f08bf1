// The flags that say where models run, and under which conditions.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/text.h"
#include "measure/executor.h"
#include "service/flags.h"

namespace nngauge {
namespace {

using Kinds = std::vector<os::CoreKind>;

std::set<int> cores_of(std::span<const os::CoreKind> kinds) {
  std::set<int> cores;
  for (const os::CoreKind& kind : kinds) cores.insert(kind.cores.begin(), kind.cores.end());
  return cores;
}

// "big", "little", "3" or "4-7".
std::set<int> cores_named(const std::string& text, const Kinds& kinds) {
  const std::set<int> all = cores_of(kinds);
  if (const std::string word = lower_case(trim(text)); word == "big" || word == "little") {
    if (kinds.size() < 2) {
      fail("--cores {}: this device's cores are all alike, or it does not tell. Give some of {}.",
           text, fmt::join(all, ","));
    }
    return cores_of(word == "big" ? std::span(kinds).first(kinds.size() - 1)
                                  : std::span(kinds).last(1));
  }
  const auto ends = split(text, '-');
  const auto numbers =
      Request{"", {{"cores", {ends.begin(), ends.end()}}}}.integers("cores", 0, 1023);
  std::set<int> cores;
  for (auto core = numbers.front(); core <= numbers.back(); ++core)
    cores.insert(static_cast<int>(core));
  if (numbers.size() > 2 || cores.empty() ||
      !std::includes(all.begin(), all.end(), cores.begin(), cores.end())) {
    fail("--cores {}: give big, little, or some of {}.", text, fmt::join(all, ","));
  }
  return cores;
}

}  // namespace

ParameterGroup isolation_flags() {
  return {
      "Workers",
      {{"timeout", "SECONDS", "Limit for one step, such as a load or an inference. Default: 120"},
       {"in-process", "", "Use no worker processes; a crash then ends the whole job",
        ValueKind::toggle}}};
}

ParameterGroup on_flag() {
  return {
      "Device",
      {{"on", "hdc:ID|adb:ID|ssh:HOST", "Run the models there. Several devices work side by side",
        ValueKind::text, Count::list}}};
}

ParameterGroup device_flags() {
  ParameterGroup group = on_flag();
  group.parameters.push_back(
      {"cores", "big|little|0,4-7", "Keep to these cores", ValueKind::text, Count::list});
  group.parameters.push_back(
      {"cool-to", "CELSIUS", "Before each round, wait until the chip is this cool"});
  return group;
}

double step_timeout_s(const Request& request) {
  return request.number("timeout", 0.001, max_time_s).value_or(Isolation().timeout_s);
}

Isolation isolation_of(const Request& request) {
  Executor& executor = executor_of(request.site);
  Isolation isolation{request.has("in-process") || executor.is_one_process(),
                      step_timeout_s(request),
                      {},
                      request.number("cool-to", 0, 150),
                      request.site};
  std::set<int> cores;
  for (const std::string& text : request.texts("cores"))
    cores.merge(cores_named(text, executor.machine().core_kinds));
  isolation.cores.assign(cores.begin(), cores.end());
  if (isolation.cool_to_c && !executor.machine().temperature_c) {
    fail(
        "--cool-to: this device lets no temperature be read. Leave it out, and let it rest "
        "before.");
  }
  return isolation;
}

}  // namespace nngauge
