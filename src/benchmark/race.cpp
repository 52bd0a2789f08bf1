#include "benchmark/race.h"

#include <algorithm>
#include <numeric>

#include "base/codes.h"
#include "benchmark/streams.h"
#include "measure/executor.h"
#include "measure/round_count.h"

namespace nngauge {

Race::Indexes Race::enter(const std::vector<Case>& cases, const Stage& stage,
                          const Control& control) {
  Indexes chosen(cases.size());
  std::iota(chosen.begin(), chosen.end(), cases_.size());
  cases_.insert(cases_.end(), cases.begin(), cases.end());
  measure(chosen, stage, true, control);
  return chosen;
}

void Race::rerun(const Indexes& chosen, const Stage& stage, const Control& control) {
  measure(chosen, stage, false, control);
}

void Race::measure(Indexes chosen, const Stage& stage, bool checked, const Control& control) {
  if (chosen.empty()) return;
  // A base that was not chosen only gives the others their ratio: its own figures and fate stay.
  const bool only_base = base_ && std::erase(chosen, *base_) == 0;
  if (base_) chosen.insert(chosen.begin(), *base_);
  std::vector<Case> cases;
  for (const std::size_t index : chosen) cases.push_back(cases_[index]);

  ++settings_.schedule.seed;
  BenchmarkSettings settings = settings_;
  settings.schedule.rounds = stage.rounds;
  // Only an interval can confirm a winner.
  settings.schedule.least_rounds = stage.fate == Fate::finalist ? interval_rounds : 1;
  settings.schedule.warm_s = stage.time_s;
  settings.all_samples = checked;
  if (!checked) settings.reference = nullptr;
  auto [run, advice] = benchmark(settings, cases, inputs_, runtimes_, control);
  control.go_on();
  if (const CaseResult& first = run.cases.front(); base_ && first.cause)
    throw ModelFailure(within(first.model, *first.cause));

  results_.resize(cases_.size());
  advice_.resize(cases_.size());
  fates_.resize(cases_.size());
  for (std::size_t i = only_base ? 1 : 0; i < chosen.size(); ++i) {
    CaseResult& item = results_[chosen[i]];
    CaseResult& fresh = run.cases[i];
    if (!checked && !fresh.error) {
      fresh.accuracy = std::move(item.accuracy);
      fresh.status = item.status;
      fresh.stream = std::move(item.stream);
      set_real_time_factor(fresh);
    }
    item = std::move(fresh);
    advice_[chosen[i]] = std::move(advice[i]);
    fates_[chosen[i]] = fate_of(item, stage.fate);
    if (!base_ && item.relative) base_ = chosen[i];
  }
}

Fate Race::fate_of(CaseResult& item, Fate finished) const {
  if (item.accuracy && item.accuracy->doubt && item.accuracy->doubt->is(Code::fp16_no_effect))
    return Fate::no_effect;
  const bool lacks_time = !item.relative && !is_emulated(settings_.conditions.site);
  if (item.status != Status::ok || lacks_time) return Fate::failed;
  const auto exceeds = [&](const char* what, std::optional<double> mb,
                           std::optional<double> limit) {
    if (!limit || mb <= limit) return false;
    item.notes.emplace_back(fmt::format("{:.3g} MB is past --max-{} {:g}", *mb, what, *limit));
    return true;
  };
  const bool over =
      exceeds("memory", item.peak_rss_mb, budget_.memory_mb) ||
      exceeds("size", static_cast<double>(item.size_bytes) / (1 << 20), budget_.size_mb);
  return over ? Fate::over_limit : finished;
}

Race::Indexes Race::remaining(Fate at_least) const {
  Indexes chosen;
  for (std::size_t i = 0; i < results_.size(); ++i) {
    if (fates_[i] >= at_least) chosen.push_back(i);
  }
  std::stable_sort(chosen.begin(), chosen.end(), [&](std::size_t a, std::size_t b) {
    return results_[a].relative->ratio < results_[b].relative->ratio;
  });
  return chosen;
}

Race::Indexes Race::leaders(double ratio, std::size_t most, Fate at_least) const {
  Indexes chosen = remaining(at_least);
  if (chosen.empty()) return chosen;
  const double limit = ratio * results_[chosen.front()].relative->ratio;
  std::erase_if(chosen, [&](std::size_t i) { return results_[i].relative->ratio > limit; });
  chosen.resize(std::min(chosen.size(), most));
  return chosen;
}

Race::Indexes front_of(const std::vector<CaseResult>& results, const Race::Indexes& order) {
  // A lead within these margins is noise, or no reason to choose a slower case.
  const auto matches = [](const CaseResult& a, const CaseResult& b) {
    return largest_error(a).value_or(0) <= std::max(2 * largest_error(b).value_or(0), 1e-5) &&
           a.peak_rss_mb.value_or(0) <= 1.15 * b.peak_rss_mb.value_or(0) &&
           static_cast<double>(a.size_bytes) <= 1.15 * static_cast<double>(b.size_bytes) &&
           a.stages_ms->load_model.min <= 2 * b.stages_ms->load_model.min;
  };
  Race::Indexes front;
  for (const std::size_t index : order) {
    const auto covers = [&](std::size_t known) { return matches(results[known], results[index]); };
    if (std::none_of(front.begin(), front.end(), covers)) front.push_back(index);
  }
  return front;
}

}  // namespace nngauge
