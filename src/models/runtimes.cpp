#include "models/runtimes.h"

#include <algorithm>

#include "base/codes.h"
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

int core_count(const Conditions& conditions) {
  if (!conditions.cores.empty()) return static_cast<int>(conditions.cores.size());
  return executor_of(conditions.site).machine().cores;
}

const RuntimeInfo& Runtimes::of(const std::string& backend) {
  if (const auto found = known_.find(backend); found != known_.end()) return found->second;
  RuntimeInfo info{.backend = backend, .extensions = model_extensions(backend)};
  try {
    const Probing probing = self_test_ ? Probing::self_test : Probing::plain;
    info = executor_of(conditions_.site).probe(backend, probing, conditions_, control_);
  } catch (const UserError& error) {
    info.unavailable = error.what();
  }
  return known_[backend] = std::move(info);
}

const RuntimeInfo& Runtimes::with_adapters(const std::string& backend) {
  if (const auto found = with_adapters_.find(backend); found != with_adapters_.end())
    return found->second;
  RuntimeInfo info = of(backend);
  try {
    if (info.reaches_gpu && !info.unavailable) {
      const RuntimeInfo listed =
          executor_of(conditions_.site).probe(backend, Probing::adapters, conditions_, control_);
      info.devices = listed.devices;
      info.no_gpu = listed.no_gpu;
    }
  } catch (const Unavailable& error) {
    info.no_gpu = error.what();
  } catch (const UserError& error) {
    info.no_gpu = fmt::format("a GPU's driver failed; update or remove it. {}", error.what());
  }
  return with_adapters_[backend] = std::move(info);
}

std::vector<Device> Runtimes::devices(const ModelFormat& format) {
  std::vector<Device> kinds;
  for (const DeviceInfo& device : of(std::string(format.backend)).devices) {
    if (std::count(kinds.begin(), kinds.end(), device.kind) == 0) kinds.push_back(device.kind);
  }
  if (kinds.empty()) kinds.push_back(format.usual_device);
  return kinds;
}

void Runtimes::require(const ModelFormat& format, Device device) {
  const std::string backend(format.backend);
  if (const auto& reason = of(backend).unavailable) throw Unavailable(*reason);
  if (device == Device::gpu && of(backend).reaches_gpu) {
    if (const auto& reason = with_adapters(backend).no_gpu) throw Unavailable(*reason);
    return;
  }
  std::vector<std::string> others;
  for (const Device kind : devices(format)) {
    if (kind == device) return;
    others.emplace_back(name_of(kind));
  }
  throw Unavailable(
      {Code::no_such_device,
       {{"backend", backend}, {"device", device}, {"devices", join(others, " or ")}}});
}

BackendOptions Runtimes::checked(const std::vector<BackendOption>& options) {
  BackendOptions all;
  for (const auto& [backend, key, value] : options)
    all[backend][key] = checked_value(of(backend), key, value);
  return all;
}

BackendOption parse_backend_option(const std::string& text) {
  const std::size_t dot = text.find('.');
  const std::size_t equals = text.find('=');
  if (equals == std::string::npos || dot > equals) {
    fail("--option {}: write BACKEND.KEY=VALUE, such as mnn.forward_type=cpu.", text);
  }
  const std::string backend = lower_case(text.substr(0, dot));
  const auto backends = backend_names();
  if (std::find(backends.begin(), backends.end(), backend) == backends.end()) {
    fail("--option {}: there is no backend '{}'. The backends are {}.", text, backend,
         join(backends, ", "));
  }
  return {backend, lower_case(text.substr(dot + 1, equals - dot - 1)), text.substr(equals + 1)};
}

}  // namespace nngauge
