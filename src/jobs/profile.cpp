#include "jobs/profile.h"

#include "base/text.h"
#include "benchmark/machine_load.h"
#include "benchmark/operators.h"
#include "measure/executor.h"
#include "models/find.h"
#include "models/open.h"
#include "profile/import.h"

namespace nngauge {
namespace {

constexpr double usual_time_s = 2;  // For each model.

// A capture may lie beside its model, and is then what was asked for.
bool is_capture(const std::string& path) {
  if (!os::is_folder(path)) return !format_of(path);
  return !profile_files(path).empty() || models_in(path).empty();
}

}  // namespace

Result run_job(const ProfileSettings& settings, const Conditions& conditions,
               const Control& control) {
  refuse_under_emulation("profile", conditions.site);
  const ModelChoices choices = choices_of(settings.inputs);
  std::vector<Model> models;
  std::vector<std::optional<Profile>> imported;  // In the order given; empty for each model.
  for (const std::string& path : settings.paths) {
    if (is_capture(path)) {
      for (Profile& profile : import_profiles(path)) imported.emplace_back(std::move(profile));
      continue;
    }
    for (const std::string& file : find_models({path})) {
      models.push_back(open_model(file, conditions, control, choices));
      imported.emplace_back();
    }
  }
  Runtimes runtimes(conditions, control);
  const BackendOptions options = runtimes.checked(settings.cases.options);
  std::optional<Model> reference;
  if (settings.reference) reference = open_model(*settings.reference, conditions, control, choices);
  Inputs inputs(settings.inputs, models, reference ? &*reference : nullptr);
  std::vector<Case> cases;
  cases.reserve(models.size());
  for (const Model& model : models)
    cases.push_back({&model, settings_for(model, settings.cases, options)});

  const double time_s = settings.time_s.value_or(usual_time_s * static_cast<double>(cases.size()));
  const MachineLoad load;
  std::vector<Profiled> timed =
      time_operators(cases, time_s, inputs, runtimes, conditions, control);

  Result result;
  if (!cases.empty()) result.notes = load.notes(cases[0].settings.threads, conditions);
  if (inputs.shape_set_count() > 1) result.notes.emplace_back("only the first shape is used");
  std::vector<Profile>& profiles = result.findings.emplace<Profiles>().profiles;
  std::vector<Message> errors;
  std::size_t next = 0;
  for (auto& profile : imported) {
    if (!profile) {
      if (auto* const made = std::get_if<Profile>(&timed[next])) profile = std::move(*made);
      if (const auto* const error = std::get_if<Message>(&timed[next])) {
        result.failures.push_back(errors.emplace_back(within(models[next].path, *error)).text);
      }
      ++next;
    }
    if (profile) profiles.push_back(std::move(*profile));
  }
  if (!profiles.empty()) return result;
  control.go_on();
  throw ModelFailure(errors.size() == 1 ? errors[0] : join(result.failures, "\n"));
}

}  // namespace nngauge
