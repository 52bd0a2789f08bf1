#include "jobs/race.h"

#include <algorithm>
#include <numeric>

namespace nngauge {

Race::Field Race::enter(const std::vector<Entry>& entries, const Heat& heat,
                        const Control& control) {
  Field field(entries.size());
  std::iota(field.begin(), field.end(), entries_.size());
  entries_.insert(entries_.end(), entries.begin(), entries.end());
  measure(field, heat, true, control);
  return field;
}

void Race::rerun(const Field& field, const Heat& heat, const Control& control) {
  measure(field, heat, false, control);
}

void Race::measure(Field field, const Heat& heat, bool checked, const Control& control) {
  if (field.empty()) return;
  // Where it only lends its time, its own figures and fate stay.
  const bool lends = anchor_ && std::erase(field, *anchor_) == 0;
  if (anchor_) field.insert(field.begin(), *anchor_);
  std::vector<Entry> entries;
  for (const std::size_t index : field) entries.push_back(entries_[index]);
  ++campaign_.schedule.seed;
  Campaign campaign = campaign_;
  campaign.schedule.rounds = heat.rounds;
  campaign.schedule.warm_s = heat.time_s;
  if (!checked) campaign.reference = nullptr;
  Run run;
  conduct(campaign, entries, feeds_, runtimes_, control, run);
  control.go_on();
  if (anchor_ && run.cases.front().error) {
    throw ModelFailure(fmt::format("{}: {}", run.cases.front().model, *run.cases.front().error));
  }

  cases_.resize(entries_.size());
  fates_.resize(entries_.size());
  for (std::size_t i = lends ? 1 : 0; i < field.size(); ++i) {
    Case& item = cases_[field[i]];
    Case& fresh = run.cases[i];
    if (!checked && !fresh.error) {
      fresh.accuracy = std::move(item.accuracy);
      fresh.status = item.status;
    }
    item = std::move(fresh);
    fates_[field[i]] = fate_of(item, heat.fate);
    if (!anchor_ && item.relative) anchor_ = field[i];
  }
}

Fate Race::fate_of(Case& item, Fate finished) const {
  if (item.status != Status::ok || !item.relative) return Fate::failed;
  const auto exceeds = [&](const char* what, std::optional<double> mb,
                           std::optional<double> limit) {
    if (!limit || mb <= limit) return false;
    item.notes.push_back(fmt::format("{:.3g} MB is past --max-{} {:g}", *mb, what, *limit));
    return true;
  };
  const bool over =
      exceeds("memory", item.peak_rss_mb, budget_.memory_mb) ||
      exceeds("size", static_cast<double>(item.size_bytes) / (1 << 20), budget_.size_mb);
  return over ? Fate::over_limit : finished;
}

Race::Field Race::standing(Fate at_least) const {
  Field field;
  for (std::size_t i = 0; i < cases_.size(); ++i) {
    if (fates_[i] >= at_least) field.push_back(i);
  }
  std::stable_sort(field.begin(), field.end(), [&](std::size_t a, std::size_t b) {
    return cases_[a].relative->ratio < cases_[b].relative->ratio;
  });
  return field;
}

Race::Field Race::leaders(double ratio, std::size_t most, Fate at_least) const {
  Field field = standing(at_least);
  if (field.empty()) return field;
  const double limit = ratio * cases_[field.front()].relative->ratio;
  std::erase_if(field, [&](std::size_t i) { return cases_[i].relative->ratio > limit; });
  field.resize(std::min(field.size(), most));
  return field;
}

Race::Field front_of(const std::vector<Case>& cases, const Race::Field& field) {
  // A lead within these margins is noise, or no reason to choose a slower case.
  const auto matches = [](const Case& a, const Case& b) {
    return largest_error(a).value_or(0) <= std::max(2 * largest_error(b).value_or(0), 1e-5) &&
           a.peak_rss_mb.value_or(0) <= 1.15 * b.peak_rss_mb.value_or(0) &&
           static_cast<double>(a.size_bytes) <= 1.15 * static_cast<double>(b.size_bytes) &&
           a.stages_ms->load_model.min <= 2 * b.stages_ms->load_model.min;
  };
  Race::Field front;
  for (const std::size_t index : field) {
    const auto covers = [&](std::size_t known) { return matches(cases[known], cases[index]); };
    if (std::none_of(front.begin(), front.end(), covers)) front.push_back(index);
  }
  return front;
}

}  // namespace nngauge
