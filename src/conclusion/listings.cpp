// The conclusions of the commands that only describe: profile, inspect, doctor and tensor.
#include <algorithm>

#include "base/text.h"
#include "conclusion/draft.h"

namespace nngauge {
namespace {

Message slowest_of(const Profile& profile, const std::string& model) {
  const auto slowest = std::max_element(
      profile.operators.begin(), profile.operators.end(),
      [](const OperatorTime& a, const OperatorTime& b) { return a.mean_us < b.mean_us; });
  if (slowest == profile.operators.end()) return {Code::no_operators, {{"model", model}}};
  return {Code::slowest_operator,
          {{"model", model},
           {"backend", profile.backend},
           {"operator", slowest->name},
           {"type", slowest->type},
           {"us", slowest->mean_us},
           {"percent", 100 * slowest->share}}};
}

}  // namespace

// Each model has a sentence of its own: their times do not add up to anything.
void conclude(const Profiles& all, Draft& draft) {
  std::vector<std::string> models;
  models.reserve(all.profiles.size());
  for (const Profile& profile : all.profiles) models.push_back(profile.model);
  models = file_labels(models);
  if (models.size() != 1)
    draft.say({Code::profiles_compared, {{"count", models.size()}}}, Tone::plain);
  for (std::size_t i = 0; i < models.size(); ++i) {
    const Profile& profile = all.profiles[i];
    draft.say(slowest_of(profile, models[i]), Tone::plain, {i});
    draft.raise(profile.notes, {i});
    // On a GPU, a note has counted those operators.
    if (profile.device.has_gpu() || profile.device.is_software()) continue;
    if (const double us = profile.cpu_us.value_or(0); us > 0 && profile.operators_sum_us > 0) {
      draft.warn(
          {Code::time_off_npu, {{"us", us}, {"percent", 100 * us / profile.operators_sum_us}}},
          {i});
    }
  }
}

void conclude(const Inspection& inspection, Draft& draft) {
  std::int64_t operators = 0;
  for (const auto& [type, count] : inspection.info.operators) operators += count;
  draft.say({Code::model_described,
             {{"format", inspection.format},
              {"inputs", inspection.info.inputs.size()},
              {"outputs", inspection.info.outputs.size()},
              {"operators", operators}}},
            Tone::plain);
}

void conclude(const Doctor& doctor, Draft& draft) {
  for (const RuntimeInfo& runtime : doctor.runtimes) {
    for (const auto& [check, test] : runtime.self_test) {
      if (test.outcome != TestOutcome::fail) continue;
      draft.failed = true;
      draft.say({Code::self_test_failed, {{"backend", runtime.backend}, {"check", check}}},
                Tone::bad);
    }
  }
  const auto ready = std::count_if(doctor.runtimes.begin(), doctor.runtimes.end(),
                                   [](const RuntimeInfo& runtime) { return !runtime.unavailable; });
  draft.say({Code::runtimes_ready, {{"ready", ready}, {"count", doctor.runtimes.size()}}},
            ready > 0 ? Tone::plain : Tone::bad);
}

void conclude(const Tensors& all, Draft& draft) {
  std::size_t values = 0;
  for (const TensorSummary& tensor : all.tensors) {
    values += tensor.count;
    if (tensor.nan_count + tensor.inf_count == 0) continue;
    draft.warn({Code::non_finite_values,
                {{"tensor", all.tensors.size() > 1 ? tensor.name : tensor.file},
                 {"nans", tensor.nan_count},
                 {"infinities", tensor.inf_count}}});
  }
  draft.say({Code::tensors_read, {{"count", all.tensors.size()}, {"values", values}}}, Tone::plain);
}

}  // namespace nngauge
