#include "jobs/campaign.h"

#include <algorithm>

#include "base/text.h"
#include "jobs/examiner.h"
#include "jobs/timing.h"
#include "measure/executor.h"
#include "os/clock.h"

namespace nngauge {
namespace {

constexpr std::size_t max_group = 8;

Case case_of(const Entry& entry, const RuntimeInfo& runtime) {
  const Model& model = *entry.model;
  Case item{.model = model.path,
            .sha256 = model.sha256,
            .size_bytes = model.size_bytes,
            .companion_sha256 = model.companion_sha256,
            .backend = entry.settings.backend,
            .runtime_version = runtime.version,
            .device = entry.settings.device,
            .threads = entry.settings.threads,
            .precision = entry.settings.precision,
            .options = entry.settings.options,
            .notes = model.info.notes};
  if (!model.failure) item.weights = model.info.weights;
  return item;
}

// A generous guess: the runtime, the file with two working copies, and layers far wider than
// inputs.
double needed_mb(const Model& model, const Feed& feed) {
  double bytes = 3 * static_cast<double>(model.size_bytes);
  for (const Tensor& input : feed.tensors) bytes += 30 * static_cast<double>(input.data.size());
  return 100 + bytes / (1 << 20);
}

class Conductor {
 public:
  Conductor(const Campaign& campaign, const std::vector<Entry>& entries, Feeds& feeds,
            Runtimes& runtimes, const Control& control, Run& run)
      : campaign_(campaign),
        entries_(entries),
        feeds_(feeds),
        runtimes_(runtimes),
        control_(control),
        cases_(run.cases),
        checker_(feeds, campaign.reference, campaign.isolation, control) {}

  std::optional<Ranking> conduct() {
    for (const Entry& entry : entries_) {
      cases_.push_back(case_of(entry, runtimes_.of(entry.settings.backend)));
    }
    const auto count = static_cast<double>(entries_.size());
    for (std::size_t group = 0; next_ < entries_.size(); ++group) {
      const auto from = static_cast<double>(next_);
      std::vector<Member> members = gather();
      if (members.empty()) break;
      const Control part = control_.part(from / count, (static_cast<double>(next_) - from) / count);
      const double timed = feeds_.dataset().sample_count() > 1 ? 0.5 : 1;
      const Series base = measure(members, part.part(0, timed));
      examine(members, campaign_, feeds_, checker_, part.part(timed, 1 - timed));
      record(members, group, base);
    }
    std::erase_if(standings_,
                  [&](const Standing& s) { return cases_[s.index].status != Status::ok; });
    return rank(std::move(standings_));
  }

 private:
  // The next cases that can be fed, as many as a group and the memory hold beside the anchor.
  std::vector<Member> gather() {
    double room_mb =
        0.8 * executor_of(campaign_.isolation.site).machine().free_memory_mb.value_or(1e9);
    if (anchor_) room_mb -= needed_mb(*anchor_->entry->model, anchor_->feed);
    std::vector<Member> members;
    for (std::size_t size = anchor_ ? 1 : 0; next_ < entries_.size() && size < max_group; ++next_) {
      const Entry& entry = entries_[next_];
      Member member{next_, &entry, &cases_[next_]};
      const bool fed = attempt(cases_[next_], [&] {
        control_.go_on();
        runtimes_.require(entry.settings.backend, entry.settings.device);
        entry.model->require_readable();
        checker_.require_reference({entry.shape_set});
        member.feed = feeds_.of(*entry.model, {entry.shape_set});
      });
      if (!fed) continue;
      room_mb -= needed_mb(*entry.model, member.feed);
      if (room_mb < 0 && size >= 2) break;
      cases_[next_].inputs = infos_of(member.feed.tensors);
      for (const std::string& note : member.feed.notes) add_once(cases_[next_].notes, note);
      members.push_back(std::move(member));
      ++size;
    }
    checker_.unload();
    return members;
  }

  // Returns the anchor's samples from among these members.
  Series measure(std::vector<Member>& members, const Control& control) {
    Plan plan{.schedule = campaign_.schedule, .isolation = campaign_.isolation};
    // Cases that could not be fed leave their time to the others.
    const std::size_t waiting = members.size() + entries_.size() - next_;
    plan.schedule.warm_s =
        time_left_s_ * static_cast<double>(members.size()) / static_cast<double>(waiting);
    time_left_s_ -= plan.schedule.warm_s;
    for (const Member& member : members) plan.cases.push_back(workload_of(member));
    if (anchor_) plan.cases.push_back(workload_of(*anchor_));

    std::vector<Measurement> measurements = execute_batches(std::move(plan), control);
    for (std::size_t i = 0; i < members.size(); ++i) {
      members[i].measurement = std::move(measurements[i]);
      if (const auto& failure = members[i].measurement.failure) give_up(*members[i].item, *failure);
    }
    return anchor_ ? series_of(measurements.back()) : Series{};
  }

  [[nodiscard]] std::vector<Measurement> execute_batches(Plan plan, const Control& control) const {
    const double share = 1.0 / campaign_.max_batches;
    std::vector<Measurement> all = execute(plan, control.part(0, share));
    for (int batch = 1; batch < campaign_.max_batches; ++batch) {
      if (control.cancelled() || !campaign_.wants_more(all)) break;
      ++plan.schedule.seed;
      const std::vector<Measurement> more = execute(plan, control.part(batch * share, share));
      for (std::size_t i = 0; i < all.size(); ++i) {
        all[i].rounds.insert(all[i].rounds.end(), more[i].rounds.begin(), more[i].rounds.end());
        all[i].failure = more[i].failure;
      }
    }
    return all;
  }

  // Only now, since a case with an error has no timing and cannot be the anchor.
  void record(const std::vector<Member>& members, std::size_t group, Series base) {
    for (const Member& member : members) {
      Case& item = cases_[member.index];
      if (item.error) continue;
      if (item.accuracy && item.accuracy->verdict == Verdict::fail)
        item.status = Status::inaccurate;
      add_timing(item, member.measurement, start_ns_);
      Series series = series_of(member.measurement);
      if (series.empty()) continue;
      if (!anchor_) {
        anchor_ = Member{member.index, member.entry, member.item, member.feed};
        base = series;
      }
      if (base.empty()) {
        item.notes.emplace_back(
            "it has no ratio or rank: the first case failed when run beside it");
        continue;
      }
      std::vector<double> ratios = log_ratios(series, base);
      item.relative = relative_of(ratios);
      standings_.push_back({member.index, group, std::move(series), std::move(ratios)});
    }
  }

  const Campaign& campaign_;
  const std::vector<Entry>& entries_;
  Feeds& feeds_;
  Runtimes& runtimes_;
  const Control& control_;
  std::vector<Case>& cases_;
  Checker checker_;
  std::int64_t start_ns_ = os::now_ns();
  double time_left_s_ = campaign_.schedule.warm_s;
  std::size_t next_ = 0;          // The first entry that no group has taken yet.
  std::optional<Member> anchor_;  // The first timed case, which joins every later group.
  std::vector<Standing> standings_;
};

}  // namespace

void conduct(const Campaign& campaign, const std::vector<Entry>& entries, Feeds& feeds,
             Runtimes& runtimes, const Control& control, Run& run) {
  const Schedule& schedule = campaign.schedule;
  run.method = {schedule.rounds,
                schedule.warm_s,
                schedule.pause_ms,
                schedule.seed,
                campaign.isolation.in_process,
                run.method.reference,
                campaign.isolation.cores,
                campaign.isolation.cool_to_c};
  run.ranking = Conductor(campaign, entries, feeds, runtimes, control, run).conduct();
}

}  // namespace nngauge
