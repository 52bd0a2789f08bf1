#include "benchmark/search.h"

#include <algorithm>
#include <tuple>

#include "benchmark/timing.h"
#include "measure/executor.h"

namespace nngauge {
namespace {

using Indexes = Race::Indexes;

// Closer than this, two cases are as fast as each other.
constexpr double tie = 1.02;
constexpr std::size_t max_finalists = 7;

void add_new(Indexes& chosen, const Indexes& more, std::size_t most) {
  for (const std::size_t index : more) {
    if (chosen.size() < most && std::count(chosen.begin(), chosen.end(), index) == 0) {
      chosen.push_back(index);
    }
  }
}

class Search {
 public:
  Search(const SearchSettings& settings, const BenchmarkSettings& benchmarking, Inputs& inputs,
         const Control& control)
      : settings_(settings),
        benchmarking_(benchmarking),
        control_(control),
        runtimes_(benchmarking.conditions, control),
        race_(benchmarking, settings.budget, inputs, runtimes_),
        threads_(thread_counts(settings, benchmarking.conditions)) {}

  Tuning run(const std::vector<const Model*>& models) && {
    Tuning tuning;
    try {
      screen(models);
      if (!emulated_) find_fastest(tuning);
    } catch (const Cancelled&) {
      if (results_.empty()) throw;
      tuning = {};
      if (!emulated_) tuning.front = front_of(results_, race_.remaining());
    }
    tuning.method = method_of(benchmarking_);
    tuning.method.time_s = emulated_ ? 0 : settings_.time_s;
    tuning.method.rounds = 0;
    for (const CaseResult& item : results_)
      tuning.method.rounds = std::max(tuning.method.rounds, item.rounds);
    tuning.cases = results_;
    tuning.fates = race_.fates();
    if (tuning.best) tuning.recipe = race_.advice(*tuning.best).recipe;
    return tuning;
  }

 private:
  [[nodiscard]] Stage stage(Fate fate, int rounds, double share) const {
    return {fate, rounds, share * settings_.time_s};
  }

  void find_fastest(Tuning& tuning) {
    vary_threads();
    vary_options();
    race_.rerun(race_.leaders(1.4, 14), stage(Fate::raced, 4, 0.2), control_.part(0.45, 0.15));
    race_.rerun(race_.leaders(1.15, 7, Fate::raced), stage(Fate::raced, 8, 0.25),
                control_.part(0.6, 0.2));
    if (!race_.remaining().empty()) confirm(tuning);
  }

  // Every file on the fewest threads, each fp32 case followed by its fp16 twin.
  void screen(const std::vector<const Model*>& models) {
    std::vector<Case> cases;
    const BackendOptions options = runtimes_.checked(settings_.options);
    for (const Model* model : models) {
      for (const Device device :
           settings_.devices.empty() ? runtimes_.devices(model->format) : settings_.devices) {
        cases.push_back({model, settings_for(*model, {{device}, threads_}, options)});
        if (model->failure) break;
        if (model->info.weights == Storage::int8) continue;
        cases.push_back(cases.back());
        cases.back().settings.precision = Precision::fp16;
      }
    }
    for (const std::size_t i :
         race_.enter(cases, stage(Fate::screened, 1, 0.1), control_.part(0, emulated_ ? 1 : 0.2))) {
      if (race_.case_at(i).settings.precision == Precision::fp16 &&
          results_[i].effective == results_[i - 1].effective) {
        race_.set_fate(i, Fate::no_effect);
      }
    }
  }

  // On the cases that more threads could bring into the lead, and on the file as given.
  void vary_threads() {
    // A slower case would lose even if it scaled perfectly and the leader not at all.
    const double reach =
        1.4 * *std::max_element(threads_.begin(), threads_.end()) / threads_.front();
    Indexes hopeful = race_.leaders(reach, results_.size());
    if (results_.front().relative) add_new(hopeful, {0}, results_.size());
    std::vector<Case> cases;
    for (const std::size_t index : hopeful) {
      if (results_[index].device != Device::cpu) continue;
      for (const int threads : std::span(threads_).subspan(1)) {
        cases.emplace_back(race_.case_at(index)).settings.threads = threads;
      }
    }
    race_.enter(cases, stage(Fate::screened, 2, 0.15), control_.part(0.2, 0.15));
  }

  // What each backend suggests for its fastest case, if that is near the lead.
  void vary_options() {
    std::vector<Case> cases;
    std::set<std::string> backends;
    for (const std::size_t index : race_.leaders(1.4, results_.size())) {
      if (!backends.insert(results_[index].backend).second) continue;
      for (const auto& [key, value, weights] : race_.advice(index).suggestions) {
        if (results_[index].weights >= weights && !results_[index].options.contains(key))
          cases.emplace_back(race_.case_at(index)).settings.options[key] = value;
      }
    }
    race_.enter(cases, stage(Fate::screened, 2, 0.05), control_.part(0.35, 0.1));
  }

  // Of those that tie for the lead: the most exact, on the fewest threads, with the fewest options.
  [[nodiscard]] std::size_t plainest(const Indexes& tied) const {
    const auto cost = [&](std::size_t index) {
      const CaseResult& item = results_[index];
      return std::tuple(item.accuracy->precision, item.threads, item.options.size());
    };
    return *std::min_element(tied.begin(), tied.end(),
                             [&](std::size_t a, std::size_t b) { return cost(a) < cost(b); });
  }

  [[nodiscard]] std::optional<std::size_t> baseline_for(std::size_t best) const {
    for (std::size_t i = 0; i < results_.size(); ++i) {
      if (race_.case_at(i).model == benchmarking_.reference &&
          results_[i].threads == results_[best].threads && results_[i].relative) {
        return i;
      }
    }
    return std::nullopt;
  }

  // The fastest of many noisy measurements tends to be a lucky one. So the winner is picked first,
  // and then measured afresh, and only those figures are reported.
  void confirm(Tuning& tuning) {
    const Indexes raced = race_.leaders(tie, max_finalists, Fate::raced);
    std::size_t pick = plainest(raced.empty() ? race_.leaders(tie, max_finalists) : raced);
    bool beaten = true;
    for (int attempt = 0; attempt < 2 && beaten; ++attempt) {
      Indexes chosen{pick};
      if (const auto baseline = baseline_for(pick)) add_new(chosen, {*baseline}, max_finalists);
      add_new(chosen, race_.leaders(1.1, 3, Fate::raced), max_finalists);
      add_new(chosen, front_of(results_, race_.remaining()), max_finalists);
      for (const std::size_t index : race_.remaining(Fate::finalist))
        race_.set_fate(index, Fate::raced);
      race_.rerun(chosen, stage(Fate::finalist, 10, 0.25), control_.part(0.8, 0.2));

      const Indexes finalists = race_.remaining(Fate::finalist);
      if (finalists.empty()) return;
      const auto beats_pick = [&](std::size_t other) {
        const Relative lag = relative_between(results_[pick], results_[other]);
        return lag.ci95 && lag.ci95->front() > 1 && lag.ratio > tie;
      };
      beaten = race_.fates()[pick] != Fate::finalist ||
               std::any_of(finalists.begin(), finalists.end(), beats_pick);
      if (beaten) pick = plainest(race_.leaders(tie, max_finalists, Fate::finalist));
      tuning.tied = finalists;
      std::erase_if(tuning.tied, [&](std::size_t other) {
        const Relative lead = relative_between(results_[other], results_[pick]);
        return beaten || other == pick || (lead.ci95 && lead.ci95->front() > 1);
      });
      tuning.confirmed = !beaten && tuning.tied.empty();
      if (const auto baseline = baseline_for(pick);
          baseline && std::count(chosen.begin(), chosen.end(), *baseline) > 0) {
        tuning.baseline = baseline;
        tuning.speedup = relative_between(results_[*baseline], results_[pick]);
      } else {
        tuning.baseline.reset();
        tuning.speedup.reset();
      }
      tuning.best = pick;
    }
    Indexes order{pick};
    add_new(order, race_.remaining(), results_.size());
    tuning.front = front_of(results_, order);
  }

  const SearchSettings& settings_;
  const BenchmarkSettings& benchmarking_;
  const Control& control_;
  Runtimes runtimes_;
  Race race_;
  const std::vector<CaseResult>& results_ = race_.results();
  std::vector<int> threads_;
  bool emulated_ = is_emulated(benchmarking_.conditions.site);
};

}  // namespace

std::vector<int> thread_counts(const SearchSettings& settings, const Conditions& conditions) {
  std::vector<int> counts = settings.threads;
  const int cores = std::clamp(core_count(conditions), 1, 8);
  for (int count = 1; settings.threads.empty() && count <= cores; count *= 2)
    counts.push_back(count);
  return counts;
}

Tuning search(const std::vector<const Model*>& models, const SearchSettings& settings,
              const BenchmarkSettings& benchmarking, Inputs& inputs, const Control& control) {
  return Search(settings, benchmarking, inputs, control).run(models);
}

}  // namespace nngauge
