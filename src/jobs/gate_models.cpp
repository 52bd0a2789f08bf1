#include <algorithm>
#include <cmath>

#include "inputs/folder.h"
#include "jobs/campaign.h"
#include "jobs/gate.h"
#include "jobs/timing.h"
#include "stats/quantiles.h"

namespace nngauge {
namespace fs = std::filesystem;
namespace {

// The verdict is looked at after each batch of rounds. Every look is a chance to err, so they share
// the 5%; eight rounds are the fewest that give an interval so sure.
constexpr int looks = 4;
constexpr int rounds_per_look = 8;
constexpr double miss_chance = 0.05 / looks;

std::optional<Interval> judged_interval(const Series& fresh, const Series& old) {
  auto interval = median_interval(log_ratios(fresh, old), miss_chance);
  if (interval) *interval = {std::exp(interval->front()), std::exp(interval->back())};
  return interval;
}

struct Files {
  std::optional<std::string> old_file;
  std::optional<std::string> new_file;
};

// Models of two folders belong together where their paths below those are the same.
std::map<std::string, Files> pair_files(const GateRequest& request) {
  if (is_folder(request.old_path) != is_folder(request.new_path)) {
    fail("{} and {}: one is a folder and one is not. Give two models, or two folders.",
         request.old_path, request.new_path);
  }
  const auto old_files = find_models({request.old_path});
  const auto new_files = find_models({request.new_path});
  if (!is_folder(request.old_path)) {
    return {{fs::path(request.new_path).filename(), {request.old_path, request.new_path}}};
  }
  std::map<std::string, Files> pairs;
  for (const fs::path file : old_files)
    pairs[file.lexically_relative(request.old_path)].old_file = file;
  for (const fs::path file : new_files)
    pairs[file.lexically_relative(request.new_path)].new_file = file;
  if (pairs.size() == old_files.size() + new_files.size()) {
    fail("{} and {} have no model of the same name. Give the two models themselves.",
         request.old_path, request.new_path);
  }
  return pairs;
}

class Keeper {
 public:
  Keeper(const GateRequest& request, const Control& control, Result& result)
      : request_(request),
        runtimes_(request.isolation, control),
        options_(runtimes_.parse_options(request.options)),
        run_(result.run.emplace()),
        pairs_(result.gate.emplace(Gate{{}, request.threshold_percent, request.strict}).pairs) {}

  void measure_files(const std::string& name, const Files& files, const Control& control) {
    const std::vector<Model> models{open_model(*files.old_file, request_.isolation, control),
                                    open_model(*files.new_file, request_.isolation, control)};
    Feeds feeds(request_.data, models, models.data());
    const std::size_t shape_sets = feeds.dataset().shape_set_count();
    const std::size_t count = request_.threads.size() * request_.precisions.size() * shape_sets;
    for (std::size_t i = 0; i < count && !control.cancelled(); ++i) {
      std::vector<Entry> entries;
      for (const Model& model : models) {
        const LoadSettings settings = settings_for(
            model, request_.device, request_.threads[i / shape_sets / request_.precisions.size()],
            request_.precisions[i / shape_sets % request_.precisions.size()],
            options_[model.backend()]);
        entries.push_back({&model, settings, i % shape_sets});
      }
      const auto parts = static_cast<double>(count);
      measure_pair(name, entries, feeds, control.part(static_cast<double>(i) / parts, 1 / parts));
    }
  }

 private:
  void measure_pair(const std::string& name, const std::vector<Entry>& entries, Feeds& feeds,
                    const Control& control) {
    const auto is_undecided = [&](const std::vector<Measurement>& both) {
      if (both.size() != 2 || both[0].failure || both[1].failure) return false;
      const auto interval = judged_interval(series_of(both[1]), series_of(both[0]));
      return speed_verdict(interval, request_.threshold_percent) == GateVerdict::inconclusive;
    };
    const Campaign campaign{
        .schedule = {rounds_per_look, request_.time_s / looks, 0, request_.data.seed},
        .isolation = request_.isolation,
        .judging = {.limits = request_.limits, .map = request_.data.map},
        .reference = entries.front().model,
        .max_batches = looks,
        .wants_more = is_undecided};
    Run both;
    conduct(campaign, entries, feeds, runtimes_, control, both);

    GatePair& pair = pairs_.emplace_back(GatePair{name, run_.cases.size(), run_.cases.size() + 1});
    const Case& old = both.cases[0];
    const Case& fresh = both.cases[1];
    if (old.latency_ms && fresh.relative) {
      pair.ratio = fresh.relative->ratio;
      pair.interval = judged_interval(series_of(fresh), series_of(old));
    }
    both.method.rounds = std::max(run_.method.rounds, fresh.rounds);
    both.method.time_s =
        run_.method.time_s + campaign.schedule.warm_s * fresh.rounds / rounds_per_look;
    run_.method = both.method;
    run_.cases.insert(run_.cases.end(), both.cases.begin(), both.cases.end());
  }

  const GateRequest& request_;
  Runtimes runtimes_;
  BackendOptions options_;
  Run& run_;
  std::vector<GatePair>& pairs_;
};

}  // namespace

Result gate_models(const GateRequest& request, const Control& control) {
  const std::map<std::string, Files> files = pair_files(request);
  Result result;
  Keeper keeper(request, control, result);
  double done = 0;
  const auto count = static_cast<double>(files.size());
  for (const auto& [name, pair] : files) {
    if (control.cancelled()) break;
    if (!pair.old_file) {
      result.notes.push_back(fmt::format("{} is new, so it is not judged", *pair.new_file));
    } else if (!pair.new_file) {
      result.gate->pairs.push_back({name});
    } else {
      keeper.measure_files(name, pair, control.part(done / count, 1 / count));
    }
    ++done;
  }
  result.run->method.reference = request.old_path;
  judge_pairs(*result.gate, result.run->cases);
  if (control.cancelled()) {
    result.gate->verdict = std::max(result.gate->verdict, GateVerdict::inconclusive);
  }
  return result;
}

}  // namespace nngauge
