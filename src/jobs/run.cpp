#include "jobs/run.h"

#include <algorithm>

#include "base/text.h"
#include "inputs/folder.h"
#include "jobs/campaign.h"
#include "jobs/runtimes.h"
#include "jobs/sustain.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

// HarmonyOS benchmark apps keep reference_data/ beside their folder of models, or inside it.
std::optional<std::string> find_reference_data(const std::vector<std::string>& paths) {
  if (paths.size() != 1 || !is_folder(paths[0])) return std::nullopt;
  for (const char* place : {"reference_data", "../reference_data"}) {
    const fs::path folder = fs::path(paths[0]) / place;
    if (!is_folder(folder)) continue;
    const fs::path shorter = folder.lexically_normal();
    std::error_code ignored;
    return fs::equivalent(shorter, folder, ignored) ? shorter : folder;
  }
  return std::nullopt;
}

// Moves a reference that is a folder to where the inputs are read.
void settle_reference(RunRequest& request, Result& result) {
  if (!request.reference && request.data.inputs.empty() && request.data.expects.empty()) {
    request.reference = find_reference_data(request.models);
    if (request.reference) {
      result.notes.push_back(fmt::format("{} serves as --reference", *request.reference));
    }
  }
  Method& method = result.run->method;
  method.reference = request.reference;
  if (!request.reference) {
    if (!request.data.expects.empty()) method.reference = join(request.data.expects, ", ");
  } else if (is_folder(*request.reference)) {
    request.data.reference_dir = std::exchange(request.reference, std::nullopt);
  } else if (!format_of(*request.reference)) {
    fail("--reference {}: this is neither a model nor a folder. Give a tensor file with --expect.",
         *request.reference);
  } else if (!request.data.expects.empty()) {
    fail("--reference {} and --expect both say what is right. Give one of them.",
         *request.reference);
  }
}

void check_dump(const RunRequest& request, const BackendOptions& options) {
  for (const auto& [backend, values] : options) {
    const auto dump = values.find(layer_dump_option);
    if (dump != values.end() && dump->second != "off" && !request.dump_dir) {
      fail("--option {}.{} needs a folder for its files. Add --dump DIR.", backend, dump->first);
    }
  }
  if (!request.dump_dir || !request.data.reference_dir) return;
  const fs::path reference = find_dumped_case(*request.data.reference_dir);
  std::error_code ignored;
  if (is_dump(reference) && fs::equivalent(reference / "..", *request.dump_dir, ignored)) {
    fail("--dump {} could replace the reference {}. Dump into another folder.", *request.dump_dir,
         reference.string());
  }
}

std::vector<Model> open_models(const RunRequest& request, const Control& control) {
  const std::vector<std::string> paths = find_models(request.models);
  std::vector<Model> models;
  for (const std::string& path : paths) {
    control.go_on();
    control.progress(static_cast<double>(models.size()) / static_cast<double>(paths.size()),
                     "reading the models");
    models.push_back(open_model(path, request.isolation, control));
  }
  return models;
}

std::vector<Entry> entries_of(const std::vector<Model>& models, const RunRequest& request,
                              BackendOptions options, std::size_t shape_sets, Runtimes& runtimes) {
  std::vector<Entry> entries;
  for (const Model& model : models) {
    const std::string backend = model.backend();
    for (const std::string& device : runtimes.devices(backend, request.devices)) {
      for (const int threads : request.threads) {
        for (const Precision precision : request.precisions) {
          const LoadSettings settings =
              settings_for(model, device, threads, precision, options[backend]);
          for (std::size_t set = 0; set < shape_sets; ++set) {
            entries.push_back({&model, settings, set});
          }
        }
      }
    }
  }
  return entries;
}

void add_warnings(const RunRequest& request, std::optional<os::CpuTimes> before, Result& result) {
  const auto after = os::cpu_times();
  // Ticks are coarse, so a short run tells nothing.
  if (request.isolation.site.remote == nullptr && before && after &&
      after->all_s - before->all_s > 2) {
    const double share = (after->others_s - before->others_s) / (after->all_s - before->all_s);
    if (share > 0.2) {
      result.notes.push_back(fmt::format(
          "warning: other programs took {:.0f}% of the CPU meanwhile. Latencies may be too high, "
          "most of all with several threads; measure again on a quiet machine",
          share * 100));
    }
  }
  const int cores = core_count(request.isolation);
  if (const int most = *std::max_element(request.threads.begin(), request.threads.end());
      most > cores) {
    result.notes.push_back(
        fmt::format("{} threads share {} cores here, so they wait for each other", most, cores));
  }
}

}  // namespace

Result run_models(RunRequest request, const Control& control) {
  constexpr double reading = 0.03;
  Result result;
  Run& run = result.run.emplace();
  settle_reference(request, result);
  Runtimes runtimes(request.isolation, control);
  const BackendOptions options = runtimes.parse_options(request.options);
  check_dump(request, options);

  const std::vector<Model> models = open_models(request, control.part(0, reading));
  std::optional<Model> reference;
  if (request.reference) reference = open_model(*request.reference, request.isolation, control);
  Feeds feeds(request.data, models, reference ? &*reference : nullptr);
  std::optional<Dumper> dumper;
  if (request.dump_dir) dumper.emplace(*request.dump_dir, request.dump_format);
  const std::vector<Entry> entries =
      entries_of(models, request, options, feeds.dataset().shape_set_count(), runtimes);

  const double usual_time_s = 2 + static_cast<double>(entries.size());
  const Campaign campaign{.schedule = {request.rounds, request.time_s.value_or(usual_time_s),
                                       request.pause_ms, request.data.seed},
                          .isolation = request.isolation,
                          .judging = {.limits = request.limits, .map = request.data.map},
                          .reference = reference ? &*reference : nullptr,
                          .dumper = dumper ? &*dumper : nullptr};
  const auto cpu_before = os::cpu_times();
  const Control measuring = control.part(reading, 1 - reading);
  const double sustained_s = request.sustain_s * static_cast<double>(entries.size());
  const double share = 1 - sustained_s / (sustained_s + campaign.schedule.warm_s + 1);
  conduct(campaign, entries, feeds, runtimes, measuring.part(0, share), run);
  if (request.sustain_s > 0) {
    sustain(request.sustain_s, campaign, entries, feeds, measuring.part(share, 1 - share), result);
  }
  add_warnings(request, cpu_before, result);
  return result;
}

}  // namespace nngauge
