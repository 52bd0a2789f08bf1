#include "jobs/runtimes.h"

#include <algorithm>

#include "backend/formats.h"
#include "base/text.h"
#include "measure/executor.h"

namespace nngauge {
namespace {

// The value as the backend spells it.
std::string checked_value(const RuntimeInfo& runtime, const std::string& key,
                          const std::string& value) {
  // A plug-in that is missing names no options, and its cases will say that it is missing.
  if (runtime.unavailable && runtime.options.empty()) return value;
  std::vector<std::string> keys;
  for (const OptionInfo& option : runtime.options) {
    keys.push_back(option.key);
    if (option.key != key) continue;
    if (option.choices.empty()) return value;
    for (const std::string& choice : option.choices) {
      if (lower_case(choice) == lower_case(value)) return choice;
    }
    fail("--option {}.{}: '{}' is not a choice. Give one of: {}.", runtime.backend, key, value,
         join(option.choices, ", "));
  }
  fail("--option: {} has no option '{}'. It has {}; `nngauge doctor` explains them.",
       runtime.backend, key, keys.empty() ? "none" : join(keys, ", "));
}

}  // namespace

int core_count(const Isolation& isolation) {
  if (!isolation.cores.empty()) return static_cast<int>(isolation.cores.size());
  return executor_of(isolation.site).machine().cores;
}

const RuntimeInfo& Runtimes::of(const std::string& backend) {
  if (const auto found = known_.find(backend); found != known_.end()) return found->second;
  RuntimeInfo info{.backend = backend, .extensions = model_extensions(backend)};
  try {
    info = executor_of(isolation_.site).probe(backend, self_test_, isolation_, control_);
  } catch (const UserError& error) {
    info.unavailable = error.what();
  }
  return known_[backend] = std::move(info);
}

std::vector<std::string> Runtimes::devices(const std::string& backend,
                                           const std::vector<std::string>& asked) {
  if (!asked.empty()) return asked;
  std::vector<std::string> kinds;
  for (const DeviceInfo& device : of(backend).devices) add_once(kinds, device.kind);
  if (kinds.empty()) kinds.push_back(usual_device(backend));
  return kinds;
}

void Runtimes::require(const std::string& backend, const std::string& device) {
  if (const auto& reason = of(backend).unavailable) throw Unavailable(*reason);
  const auto kinds = devices(backend, {});
  if (std::find(kinds.begin(), kinds.end(), device) != kinds.end()) return;
  throw Unavailable(fmt::format("{} has no {} on this machine. Give --device {}.", backend, device,
                                join(kinds, " or ")));
}

BackendOptions Runtimes::parse_options(const std::vector<std::string>& texts) {
  const auto backends = backend_names();
  BackendOptions options;
  for (const std::string& text : texts) {
    const std::size_t dot = text.find('.');
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos || dot > equals) {
      fail("--option {}: write BACKEND.KEY=VALUE, such as mnn.forward_type=cpu.", text);
    }
    const std::string backend = lower_case(text.substr(0, dot));
    if (std::find(backends.begin(), backends.end(), backend) == backends.end()) {
      fail("--option {}: there is no backend '{}'. The backends are {}.", text, backend,
           join(backends, ", "));
    }
    const std::string key = lower_case(text.substr(dot + 1, equals - dot - 1));
    options[backend][key] = checked_value(of(backend), key, text.substr(equals + 1));
  }
  return options;
}

}  // namespace nngauge
