#include "jobs/tune.h"

#include <algorithm>

#include "base/text.h"
#include "convert/delivery.h"
#include "jobs/member.h"
#include "jobs/porter.h"
#include "jobs/recipe.h"
#include "jobs/timing.h"

namespace nngauge {
namespace {

using Field = Race::Field;

// Closer than this, two cases are as fast as each other.
constexpr double tie = 1.02;

struct Knob {
  std::string_view backend;
  const char* key;
  const char* value;
  bool (*matters)(const Case&);
};
constexpr auto always = [](const Case&) { return true; };
constexpr auto on_npu = [](const Case& item) { return item.device == "npu"; };
constexpr std::array knobs{
    Knob{"ort", "optimization", "extended", always},
    Knob{"ort", "spinning", "always", [](const Case& item) { return item.threads > 1; }},
    Knob{"ncnn", "winograd", "off", always},
    Knob{"ncnn", "sgemm", "off", always},
    Knob{"mnn", "memory", "low", [](const Case& item) { return item.weights == Precision::int8; }},
    Knob{"hiai", "band_mode", "high", always},
    Knob{"hiai", "performance_mode", "extreme", always},
    Knob{"mslite", "performance_mode", "extreme", on_npu}};

void add_new(Field& field, const Field& more, std::size_t most) {
  for (const std::size_t index : more) {
    if (field.size() < most && std::count(field.begin(), field.end(), index) == 0) {
      field.push_back(index);
    }
  }
}

class Tuner {
 public:
  Tuner(const TuneRequest& request, const Control& control)
      : request_(request),
        control_(control),
        porter_(request.model, request.data, request.isolation, control),
        runtimes_(request.isolation, control),
        race_({.schedule = {.seed = request.data.seed},
               .isolation = request.isolation,
               .judging = {.limits = request.limits},
               .reference = &porter_.source()},
              request.budget, porter_.feeds(), runtimes_),
        threads_(request.threads) {
    const int cores = core_count(request.isolation);
    for (int count = 1; request.threads.empty() && count <= std::clamp(cores, 1, 8); count *= 2) {
      threads_.push_back(count);
    }
  }

  Result tune() && {
    Tuning tuning;
    try {
      screen(convert_all());
      vary_options();
      race_.rerun(race_.leaders(1.4, 14), heat(Fate::raced, 4, 0.2), control_.part(0.6, 0.1));
      race_.rerun(race_.leaders(1.15, 7, Fate::raced), heat(Fate::raced, 8, 0.25),
                  control_.part(0.7, 0.15));
      if (!race_.standing().empty()) confirm(tuning);
    } catch (const Cancelled&) {
      // The heats that were finished are kept, but they name no winner.
      if (race_.cases().empty()) throw;
      tuning = {.front = front_of(race_.cases(), race_.standing())};
    }
    return finish(std::move(tuning));
  }

 private:
  [[nodiscard]] Heat heat(Fate fate, int rounds, double share) const {
    return {fate, rounds, share * request_.time_s};
  }

  std::vector<const Model*> convert_all() {
    std::vector<Target> targets = request_.targets;
    if (targets.empty()) {
      targets = usual_targets();
      targets.insert(targets.begin(), Target::onnx);
    }
    std::vector<Precision> variants = request_.variants;
    if (variants.empty()) variants = {Precision::fp32, Precision::fp16, Precision::int8};
    if (!porter_.can_calibrate() && std::erase(variants, Precision::int8) > 0) {
      result_.notes.emplace_back("int8 was not tried: it needs --input with real samples");
    }
    std::vector<const Model*> models{&porter_.source()};
    double done = 0;
    for (const Target target : targets) {
      for (const Precision variant : variants) {
        control_.progress(0.3 * done++ / static_cast<double>(targets.size() * variants.size()),
                          fmt::format("converting to {} ({})", name_of(target), name_of(variant)));
        if (variant > info_of(target).coarsest) continue;
        const Ported& ported = *ports_.emplace_back(&porter_.port(target, variant));
        models.push_back(&ported.model);
        // Its other variants would fail in the same way.
        if (variant == Precision::fp32 && ported.model.failure) break;
      }
    }
    return models;
  }

  // Every file on the fewest threads, and then what is right and could be fast on the others.
  void screen(const std::vector<const Model*>& models) {
    std::vector<Entry> entries;
    for (const Model* model : models) {
      for (const std::string& device : runtimes_.devices(model->backend(), {})) {
        entries.push_back({model, settings_for(*model, device, threads_.front())});
        if (model->failure) break;
        if (model->info.weights == Precision::int8) continue;
        entries.push_back(entries.back());
        entries.back().settings.precision = Precision::fp16;
      }
    }
    const auto& cases = race_.cases();
    for (const std::size_t i :
         race_.enter(entries, heat(Fate::screened, 1, 0.1), control_.part(0.3, 0.15))) {
      const Entry& entry = race_.entry(i);
      if (entry.settings.precision == Precision::fp16 &&
          cases[i].effective == cases[i - 1].effective) {
        race_.retire(i, Fate::no_effect);
      }
    }
    entries.clear();
    // Even if it scaled perfectly and the leader not at all, a slower one would lose.
    const double reach =
        1.4 * *std::max_element(threads_.begin(), threads_.end()) / threads_.front();
    Field hopeful = race_.leaders(reach, cases.size());
    if (cases.front().relative) add_new(hopeful, {0}, cases.size());
    for (const std::size_t index : hopeful) {
      if (cases[index].device != "cpu") continue;
      for (const int threads : std::span(threads_).subspan(1)) {
        entries.emplace_back(race_.entry(index)).settings.threads = threads;
      }
    }
    race_.enter(entries, heat(Fate::screened, 2, 0.15), control_.part(0.45, 0.1));
  }

  // On the fastest case of each backend that is near the lead.
  void vary_options() {
    std::vector<Entry> entries;
    std::vector<std::string> backends;
    for (const std::size_t index : race_.leaders(1.4, race_.cases().size())) {
      const Case& item = race_.cases()[index];
      if (std::count(backends.begin(), backends.end(), item.backend) > 0) continue;
      backends.push_back(item.backend);
      for (const Knob& knob : knobs) {
        if (knob.backend != item.backend || !knob.matters(item)) continue;
        entries.emplace_back(race_.entry(index)).settings.options[knob.key] = knob.value;
      }
    }
    race_.enter(entries, heat(Fate::screened, 2, 0.05), control_.part(0.55, 0.05));
  }

  // Of those that tie for the lead: the most exact, on the fewest threads, with the fewest options.
  [[nodiscard]] std::size_t plainest(const Field& field) const {
    const auto cost = [&](std::size_t index) {
      const Case& item = race_.cases()[index];
      return std::tuple(item.accuracy->precision, item.threads, item.options.size());
    };
    return *std::min_element(field.begin(), field.end(),
                             [&](std::size_t a, std::size_t b) { return cost(a) < cost(b); });
  }

  [[nodiscard]] std::optional<std::size_t> baseline_for(std::size_t best) const {
    const auto& cases = race_.cases();
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (race_.entry(i).model == &porter_.source() && cases[i].threads == cases[best].threads &&
          cases[i].relative) {
        return i;
      }
    }
    return std::nullopt;
  }

  // The pick is made before this measurement, so its figures hold no winner's luck.
  void confirm(Tuning& tuning) {
    constexpr std::size_t seats = 7;
    const auto& cases = race_.cases();
    const Field raced = race_.leaders(tie, seats, Fate::raced);
    std::size_t pick = plainest(raced.empty() ? race_.leaders(tie, seats) : raced);
    for (int attempt = 0; attempt < 2 && !tuning.confirmed; ++attempt) {
      Field field{pick};
      if (const auto baseline = baseline_for(pick)) add_new(field, {*baseline}, seats);
      add_new(field, race_.leaders(1.1, 3, Fate::raced), seats);
      add_new(field, front_of(cases, race_.standing()), seats);
      for (const std::size_t index : race_.standing(Fate::finalist))
        race_.retire(index, Fate::raced);
      race_.rerun(field, heat(Fate::finalist, 10, 0.25), control_.part(0.85, 0.15));
      const Field finalists = race_.standing(Fate::finalist);
      if (finalists.empty()) return;
      const auto beats_pick = [&](std::size_t other) {
        const Relative lag = relative_between(cases[pick], cases[other]);
        return lag.ci95 && lag.ci95->front() > 1 && lag.ratio > tie;
      };
      tuning.confirmed = race_.fates()[pick] == Fate::finalist &&
                         std::none_of(finalists.begin(), finalists.end(), beats_pick);
      if (!tuning.confirmed) pick = plainest(race_.leaders(tie, seats, Fate::finalist));
      if (const auto baseline = baseline_for(pick);
          baseline && std::count(field.begin(), field.end(), *baseline) > 0) {
        tuning.baseline = baseline;
        tuning.speedup = relative_between(cases[*baseline], cases[pick]);
      } else {
        tuning.baseline.reset();
        tuning.speedup.reset();
      }
      tuning.best = pick;
    }
    Field order{pick};
    add_new(order, race_.standing(), cases.size());
    tuning.front = front_of(cases, order);
  }

  Result finish(Tuning tuning) {
    Run& run = result_.run.emplace();
    run.method = {.time_s = request_.time_s,
                  .seed = request_.data.seed,
                  .in_process = request_.isolation.in_process,
                  .reference = request_.model,
                  .cores = request_.isolation.cores,
                  .cool_to_c = request_.isolation.cool_to_c};
    run.cases = race_.cases();
    tuning.fates = race_.fates();
    for (std::size_t i = 0; i < run.cases.size(); ++i) {
      Case& item = run.cases[i];
      run.method.rounds = std::max(run.method.rounds, item.rounds);
      const auto port = std::find_if(ports_.begin(), ports_.end(), [&](const Ported* ported) {
        return &ported->model == race_.entry(i).model;
      });
      if (port == ports_.end()) continue;
      const Conversion& conversion = (*port)->conversion;
      if (conversion.files.empty()) give_up(item, *(*port)->model.failure);
      for (const std::string& step : conversion.steps) add_once(item.notes, step);
      if (i == tuning.best && request_.out) deliver(item, conversion);
    }
    if (tuning.best) tuning.recipe = recipe_for(run.cases[*tuning.best]);
    result_.tuning = std::move(tuning);
    return std::move(result_);
  }

  // The search is not lost over a file that is in the way.
  void deliver(Case& item, const Conversion& conversion) {
    try {
      item.model = deliver_files({conversion.files.begin(), conversion.files.end()}, *request_.out,
                                 request_.overwrite);
    } catch (const UserError& error) {
      result_.failures.emplace_back(error.what());
    }
  }

  const TuneRequest& request_;
  const Control& control_;
  Porter porter_;
  Runtimes runtimes_;
  Race race_;
  std::vector<int> threads_;
  std::vector<const Ported*> ports_;
  Result result_;
};

}  // namespace

Result tune(const TuneRequest& request, const Control& control) {
  if (request.budget.memory_mb && request.isolation.in_process) {
    fail("--max-memory needs a worker's own peak. Leave out --in-process.");
  }
  if (request.out) check_delivery(std::filesystem::path(*request.out) / ".nngauge", true);
  return Tuner(request, control).tune();
}

}  // namespace nngauge
