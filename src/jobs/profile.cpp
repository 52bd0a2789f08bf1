#include "jobs/profile.h"

#include <algorithm>

#include "base/text.h"
#include "inputs/folder.h"
#include "jobs/feeds.h"
#include "jobs/profiler.h"
#include "jobs/runtimes.h"
#include "os/clock.h"
#include "profile/import.h"

namespace nngauge {
namespace {

constexpr std::size_t max_group = 5;
constexpr double usual_time_s = 2;  // For each model.

// A model or a capture, in the order given.
struct Slot {
  std::optional<std::size_t> model;
  std::optional<Profile> profile;
  std::unique_ptr<Profiler> profiler;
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
  const auto start = [&](Slot& slot, const Model& model) {
    const std::string backend = model.backend();
    const std::string device = request.device.value_or(usual_device(backend));
    runtimes.require(backend, device);
    slot.profiler =
        std::make_unique<Profiler>(LoadSettings{backend, model.path, device, request.threads,
                                                request.precision, options[backend]},
                                   feeds.of(model, {}), request.isolation, control);
  };

  const auto count = static_cast<double>(slots.size());
  for (std::size_t first = 0; first < slots.size() && !control.cancelled(); first += max_group) {
    const auto group = std::span(slots).subspan(first, std::min(max_group, slots.size() - first));
    for (Slot& slot : group) attempt(slot, [&](const Model& model) { start(slot, model); });

    // The models take turns too, so that they stand side by side on the same machine.
    const auto size = static_cast<double>(group.size());
    const double budget_ns = request.time_s.value_or(usual_time_s * count) * size / count * 1e9;
    const std::int64_t start_ns = os::now_ns();
    const auto is_hungry = [](const Slot& slot) {
      return slot.profiler && !slot.profiler->has_enough();
    };
    for (double used = 0; used < 1 && std::any_of(group.begin(), group.end(), is_hungry);) {
      control.progress((static_cast<double>(first) + used * size) / count, "profiling");
      for (Slot& slot : group) attempt(slot, [&](const Model&) { slot.profiler->take_turns(); });
      used = control.cancelled()
                 ? 1
                 : static_cast<double>(os::now_ns() - start_ns) / std::max(budget_ns, 1.0);
    }
    for (Slot& slot : group) {
      attempt(slot, [&](const Model&) { slot.profile = slot.profiler->finish(); });
      slot.profiler.reset();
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
