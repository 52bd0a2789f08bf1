#include "result/gpu.h"

#include <cstdlib>

#include "base/codes.h"

namespace nngauge {
namespace {

std::string word_or_empty(const Effects& effects, const char* key) {
  const auto found = effects.reported.find(key);
  return found != effects.reported.end() ? found->second : "";
}

std::int64_t number(const Effects& effects, const char* key) {
  return std::strtoll(word_or_empty(effects, key).c_str(), nullptr, 10);
}

}  // namespace

std::string adapter_of(const Effects& effects) {
  const std::string name = word_or_empty(effects, "adapter");
  return name.empty() ? name : name + " (" + word_or_empty(effects, "driver") + ")";
}

Notes gpu_notes(const Effects& effects) {
  const std::string adapter = adapter_of(effects);
  if (adapter.empty()) return {};
  Notes notes{"Adapter: " + adapter};
  if (effects.device().value_or(Device::cpu).is_software())
    notes.push_back({Code::software_driver, {{"adapter", word_or_empty(effects, "adapter")}}});
  if (const std::int64_t count = number(effects, "cpu_operators"); count > 0) {
    notes.push_back({Code::cpu_fallback,
                     {{"count", count},
                      {"total", count + number(effects, "gpu_operators")},
                      {"types", word_or_empty(effects, "cpu_operator_types")}}});
  }
  return notes;
}

}  // namespace nngauge
