#include "service/device_settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/codes.h"
#include "base/text.h"
#include "measure/executor.h"

namespace nngauge {
namespace {

// The longest inference that was reported of a Kirin NPU took 133 s.
constexpr double npu_timeout_s = 600;

// "big", "little", "3" or "4-7".
CoreChoice read_cores(const std::string& flag, const std::string& text) {
  CoreChoice chosen{.text = text};
  if (const std::string word = lower_case(trim(text)); word == "big" || word == "little") {
    chosen.kind = word == "big" ? CoreChoice::Kind::big : CoreChoice::Kind::little;
    return chosen;
  }
  const auto ends = split(text, '-');
  const int first = whole(0, 1023)(flag, std::string(ends.front()));
  const int last = whole(0, 1023)(flag, std::string(ends.back()));
  for (int core = first; core <= last && ends.size() <= 2; ++core) chosen.numbers.insert(core);
  return chosen;
}

std::set<int> cores_of(std::span<const os::CoreKind> kinds) {
  std::set<int> cores;
  for (const os::CoreKind& kind : kinds) cores.insert(kind.cores.begin(), kind.cores.end());
  return cores;
}

std::set<int> cores_chosen(const CoreChoice& chosen, std::span<const os::CoreKind> kinds) {
  const std::set<int> all = cores_of(kinds);
  const std::vector<Argument> about{{"value", chosen.text},
                                    {"cores", fmt::format("{}", fmt::join(all, ","))}};
  if (chosen.kind != CoreChoice::Kind::numbered) {
    if (kinds.size() < 2) {
      fail(Code::cores_alike, about);
    }
    return cores_of(chosen.kind == CoreChoice::Kind::big ? kinds.first(kinds.size() - 1)
                                                         : kinds.last(1));
  }
  const std::set<int>& cores = chosen.numbers;
  if (cores.empty() || !std::includes(all.begin(), all.end(), cores.begin(), cores.end()))
    fail(Code::no_such_cores, about);
  return cores;
}

}  // namespace

void add_worker_flags(Flags& flags, DeviceSettings& settings) {
  flags.add("Workers",
            {{"timeout", "SECONDS",
              "Limit for one step, such as a load or an inference. Default: 120, 600 on an NPU, "
              "and 1200 with --on arm",
              into(settings.timeout_s, number(0.001, max_time_s))},
             toggle("in-process", "Use no worker processes; a crash then ends the whole job",
                    settings.in_process)});
}

void add_on_flags(Flags& flags, DeviceSettings& settings) {
  const auto address = [](auto&, const std::string& text) { return remote::parse_address(text); };
  flags.add("Device",
            {{"on", "arm[:CPU]|hdc:ID|adb:ID|ssh:HOST",
              "Run the models there; arm is an emulator, which gives verdicts and no times. "
              "Several devices work side by side",
              into(settings.on, address), Count::list},
             {"agent", "native|app|standalone",
              "What runs them there. Default: the first of these that can",
              into(settings.choices.agent, choice<os::AgentKind>)},
             toggle("keep-on-device",
                    "Leave the models and inputs there, so that the next job need not send them",
                    settings.choices.keep)});
}

void add_timing_device_flags(Flags& flags, DeviceSettings& settings) {
  add_on_flags(flags, settings);
  flags.add("Device", {{"cores", "big|little|0,4-7", "Keep to these cores",
                        into(settings.cores, read_cores), Count::list},
                       {"cool-to", "CELSIUS", "Before each round, wait until the chip is this cool",
                        into(settings.cool_to_c, number(0, 150))}});
}

double timeout_of(const DeviceSettings& settings, bool emulated) {
  return settings.timeout_s.value_or(Conditions().timeout_s * (emulated ? 10 : 1));
}

Conditions conditions_at(const Site& site, const DeviceSettings& settings) {
  if (site.remote == nullptr && (settings.choices.agent || settings.choices.keep))
    fail("--agent and --keep-on-device are for another device. Name one with --on.");
  if (!settings.cores.empty()) refuse_under_emulation("--cores", site);
  if (settings.cool_to_c) refuse_under_emulation("--cool-to", site);
  Executor& executor = executor_of(site);
  std::set<int> cores;
  for (const CoreChoice& chosen : settings.cores)
    cores.merge(cores_chosen(chosen, executor.machine().core_kinds));
  if (settings.cool_to_c && !executor.machine().temperature_c) {
    fail(Code::no_temperature);
  }
  // Only a system that allows no workers needs a journal.
  const bool in_process =
      settings.in_process || executor.is_one_process() || site.journal != nullptr;
  return {in_process,
          timeout_of(settings, is_emulated(site)),
          {cores.begin(), cores.end()},
          settings.cool_to_c,
          site,
          settings.timeout_s.value_or(npu_timeout_s)};
}

}  // namespace nngauge
