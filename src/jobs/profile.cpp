#include "jobs/profile.h"

#include <algorithm>

#include "base/text.h"
#include "inputs/folder.h"
#include "jobs/feeds.h"
#include "jobs/profiler.h"
#include "jobs/runtimes.h"
#include "measure/plan.h"
#include "profile/import.h"

namespace nngauge {
namespace {

constexpr std::size_t max_group = 5;
constexpr double usual_time_s = 2;  // For each model.

// A model or a capture, in the order given.
struct Slot {
  std::optional<std::size_t> model;
  std::optional<Profile> profile;
  Notes notes;
  std::size_t first_case = 0;  // Of its two in the plan.
};

std::vector<Slot> read_paths(const ProfileRequest& request, std::vector<Model>& models,
                             const Control& control) {
  std::vector<Slot> slots;
  for (const std::string& path : request.paths) {
    // A capture may lie beside its model, and is then what was asked for.
    const bool is_capture = is_folder(path)
                                ? !profile_files(path).empty() || models_in(path).empty()
                                : !format_of(path);
    if (is_capture) {
      slots.push_back({.profile = import_profile(path)});
      continue;
    }
    for (const std::string& file : find_models({path})) {
      slots.push_back({models.size()});
      models.push_back(open_model(file, request.isolation, control));
    }
  }
  return slots;
}

// A model whose turns were cancelled gets no profile.
void settle(Slot& slot, const Plan& plan, const std::vector<Measurement>& measured) {
  const auto both = std::span(measured).subspan(slot.first_case, 2);
  for (const Measurement& one : both) {
    if (one.failure) raise(*one.failure);
    if (one.rounds.empty() || one.rounds[0].turns.empty()) return;
  }
  slot.profile =
      profile_from(plan.cases[slot.first_case].settings, both[0].rounds[0], both[1].rounds[0]);
  slot.profile->notes.insert(slot.profile->notes.begin(), slot.notes.begin(), slot.notes.end());
}

}  // namespace

Result profile_models(const ProfileRequest& request, const Control& control) {
  std::vector<Model> models;
  std::vector<Slot> slots = read_paths(request, models, control);
  Runtimes runtimes(request.isolation, control);
  BackendOptions options = runtimes.parse_options(request.options);
  std::optional<Model> reference;
  if (request.reference) reference = open_model(*request.reference, request.isolation, control);
  Feeds feeds(request.data, models, reference ? &*reference : nullptr);

  Result result;
  const auto attempt = [&](Slot& slot, const std::function<void(const Model&)>& step) {
    if (!slot.model) return;
    try {
      step(models[*slot.model]);
    } catch (const UserError& error) {
      result.failures.push_back(fmt::format("{}: {}", models[*slot.model].path, error.what()));
      slot = {};
    }
  };
  const auto enter = [&](Slot& slot, const Model& model, Plan& plan) {
    const LoadSettings settings = settings_for(model, request.device, request.threads,
                                               request.precision, options[model.backend()]);
    runtimes.require(settings.backend, settings.device);
    const Feed feed = feeds.of(model, {});
    slot.notes = feed.notes;
    slot.first_case = plan.cases.size();
    plan.cases.push_back({settings, feed.tensors});
    plan.cases.push_back({settings, feed.tensors, NNG_OBSERVE_OPERATORS});
  };

  // The models take turns too, so that they stand side by side on the same machine.
  const auto count = static_cast<double>(slots.size());
  for (std::size_t first = 0; first < slots.size() && !control.cancelled(); first += max_group) {
    const auto group = std::span(slots).subspan(first, std::min(max_group, slots.size() - first));
    const double share = static_cast<double>(group.size()) / count;
    const double time_s = std::max(request.time_s.value_or(usual_time_s * count) * share, 1e-9);
    Plan plan{{},
              {.rounds = 1, .warm_s = time_s, .pace = profiling_pace, .keeps_outputs = false},
              request.isolation};
    for (Slot& slot : group) attempt(slot, [&](const Model& model) { enter(slot, model, plan); });
    const auto measured = execute(plan, control.part(static_cast<double>(first) / count, share));
    for (Slot& slot : group) {
      attempt(slot, [&](const Model&) { settle(slot, plan, measured); });
    }
  }
  for (Slot& slot : slots) {
    if (slot.profile) result.profiles.push_back(std::move(*slot.profile));
  }
  if (result.profiles.empty() && control.cancelled()) throw Cancelled();
  if (result.profiles.empty()) throw ModelFailure(join(result.failures, "\n"));
  return result;
}

}  // namespace nngauge
