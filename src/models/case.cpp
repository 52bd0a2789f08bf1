#include "models/case.h"

#include "models/roles.h"

namespace nngauge {
namespace {

template <class T>
std::vector<T> or_else(const std::vector<T>& given, T usual) {
  return given.empty() ? std::vector{usual} : given;
}

}  // namespace

LoadSettings settings_for(const Model& model, const CaseSettings& settings,
                          const BackendOptions& options) {
  auto chosen = model.choices;
  if (const auto own = options.find(model.backend()); own != options.end())
    chosen.insert(own->second.begin(), own->second.end());
  return {model.backend(),
          model.path,
          or_else(settings.devices, model.format.usual_device).front(),
          or_else(settings.threads, 1).front(),
          or_else(settings.precisions, Precision::fp32).front(),
          std::move(chosen),
          model.info.companion_files,
          model.layouts,
          keeps_state(model.info)};
}

std::vector<Case> expand_cases(std::span<const Model> models, const CaseSettings& settings,
                               std::size_t shape_sets, Runtimes& runtimes) {
  const BackendOptions options = runtimes.checked(settings.options);
  std::vector<Case> cases;
  for (const Model& model : models) {
    for (const Device device :
         settings.devices.empty() ? runtimes.devices(model.format) : settings.devices) {
      for (const int threads : or_else(settings.threads, 1)) {
        for (const Precision precision : or_else(settings.precisions, Precision::fp32)) {
          const LoadSettings load =
              settings_for(model, {{device}, {threads}, {precision}}, options);
          for (std::size_t set = 0; set < shape_sets; ++set) cases.push_back({&model, load, set});
        }
      }
    }
  }
  return cases;
}

}  // namespace nngauge
