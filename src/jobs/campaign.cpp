#include "jobs/campaign.h"

#include <algorithm>

#include "base/text.h"
#include "jobs/checker.h"
#include "jobs/timing.h"
#include "measure/plan.h"
#include "os/clock.h"
#include "os/machine.h"

namespace nngauge {
namespace {

constexpr std::size_t max_group = 8;

// A case while its group is at work.
struct Member {
  std::size_t index = 0;
  Feed feed;
  Measurement measurement;
};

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
      for (const Member& member : members) attempt(member.index, [&] { examine(member); });
      check_other_samples(members, part.part(timed, 1 - timed));
      record(members, group, base);
    }
    std::erase_if(standings_,
                  [&](const Standing& s) { return cases_[s.index].status != Status::ok; });
    return rank(std::move(standings_));
  }

 private:
  void give_up(std::size_t index, const Failure& failure) {
    cases_[index].status = failure.unavailable ? Status::unavailable : Status::error;
    cases_[index].error = failure.message;
    cases_[index].accuracy.reset();
  }

  // One step of a case that has not failed yet. What goes wrong in it is that case's error.
  bool attempt(std::size_t index, const std::function<void()>& step) {
    if (cases_[index].error) return false;
    try {
      step();
      return true;
    } catch (const UserError& error) {
      give_up(index, failure_of(error));
    } catch (const Cancelled&) {
      give_up(index, {"the run was interrupted before this case had a result"});
    }
    return false;
  }

  [[nodiscard]] Workload workload_of(const Member& member) const {
    Workload workload{entries_[member.index].settings, member.feed.tensors};
    workload.settings.options.erase(layer_dump_option);
    return workload;
  }

  // The next cases that can be fed, as many as a group and the memory hold beside the anchor.
  std::vector<Member> gather() {
    double room_mb = 0.8 * os::available_memory_mb().value_or(1e9);
    if (anchor_) room_mb -= needed_mb(*entries_[anchor_->index].model, anchor_->feed);
    std::vector<Member> members;
    for (std::size_t size = anchor_ ? 1 : 0; next_ < entries_.size() && size < max_group; ++next_) {
      const Entry& entry = entries_[next_];
      Member member{next_};
      const bool fed = attempt(next_, [&] {
        if (control_.cancelled()) throw Cancelled();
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

    std::vector<Measurement> measurements = execute(plan, control);
    for (std::size_t i = 0; i < members.size(); ++i) {
      members[i].measurement = std::move(measurements[i]);
      if (const auto& failure = members[i].measurement.failure) give_up(members[i].index, *failure);
    }
    return anchor_ ? series_of(measurements.back()) : Series{};
  }

  std::optional<Accuracy> check(const Member& member, const std::vector<Tensor>& outputs,
                                std::size_t sample, Notes& notes) {
    const Entry& entry = entries_[member.index];
    Judging judging = campaign_.judging;
    judging.precision = coarsest_precision(entry.model->info, entry.settings.precision);
    // An NPU may compute in fp16 whatever is asked.
    const auto& effects = member.measurement.rounds.front().closing.remarks.effects;
    if (const auto effect = effects.find("precision"); effect != effects.end()) {
      const auto applied = parse_enum<Precision>(effect->second);
      judging.precision = std::max(judging.precision, applied.value_or(Precision::fp32));
    }
    return checker_.check(*entry.model, outputs, {entry.shape_set, sample}, judging, notes);
  }

  // Dumps and judges the outputs of the timed sample.
  void examine(const Member& member) {
    const Measurement& measurement = member.measurement;
    if (measurement.rounds.empty()) throw Cancelled();
    Case& item = cases_[member.index];
    item.outputs = infos_of(measurement.first_outputs);
    if (Dumper* const dumper = campaign_.dumper) {
      dumper->dump(item, member.feed, measurement.first_outputs);
      const auto layers = item.options.find(layer_dump_option);
      if (layers != item.options.end() && layers->second != "off") {
        dumper->dump_layers(item, workload_of(member), campaign_.isolation, control_);
      }
    }
    item.accuracy = check(member, measurement.first_outputs, 0, item.notes);
    if (!item.accuracy) {
      if (auto note = non_finite_outputs(measurement.first_outputs)) {
        item.notes.push_back("warning: " + *note);
      }
    }
    const auto drift = output_drift(measurement.first_outputs, measurement.last_outputs);
    if (!drift) return;
    item.notes.push_back(*drift);
    if (!item.accuracy || item.accuracy->verdict == Verdict::fail) return;
    auto last = check(member, measurement.last_outputs, 0, item.notes);
    if (last && last->verdict == Verdict::fail) {
      last->notes.emplace_back("the first inference was right; these figures are of the last");
      item.accuracy = std::move(last);
    }
  }

  // One sample at a time through all members, so that memory does not grow with their number.
  void check_other_samples(const std::vector<Member>& members, const Control& control) {
    const Dataset& dataset = feeds_.dataset();
    const std::size_t count = dataset.sample_count();
    if (dataset.sample_name(0).empty()) return;
    std::vector<Predictor> predictors;
    for (const Member& member : members) {
      predictors.emplace_back(workload_of(member).settings, campaign_.isolation, control_);
      Case& item = cases_[member.index];
      item.notes.push_back(fmt::format("of {} samples the first, {}, is the one that is timed{}",
                                       count, dataset.sample_name(0),
                                       item.dump_dir ? " and dumped" : ""));
      if (!item.accuracy) continue;
      Accuracy first = std::exchange(*item.accuracy, {});
      add_sample(*item.accuracy, std::move(first), dataset.sample_name(0));
    }
    for (std::size_t sample = 1; sample < count; ++sample) {
      control.progress(static_cast<double>(sample) / static_cast<double>(count),
                       fmt::format("sample {} of {}", sample + 1, count));
      for (std::size_t i = 0; i < members.size(); ++i) {
        if (!cases_[members[i].index].accuracy) continue;
        attempt(members[i].index, [&] { check_sample(members[i], predictors[i], sample); });
      }
    }
    checker_.unload();
  }

  void check_sample(const Member& member, Predictor& predictor, std::size_t sample) {
    if (control_.cancelled()) throw Cancelled();
    const Entry& entry = entries_[member.index];
    const std::string name = feeds_.dataset().sample_name(sample);
    try {
      const Feed feed = feeds_.of(*entry.model, {entry.shape_set, sample});
      Notes unused;
      auto accuracy = check(member, predictor.predict(feed.tensors), sample, unused);
      if (!accuracy) fail("there is no expected output for it. Add one, or remove the sample.");
      add_sample(*cases_[member.index].accuracy, std::move(*accuracy), name);
    } catch (const UserError& error) {
      fail("sample {}: {}", name, error.what());
    }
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
        anchor_ = Member{member.index, member.feed};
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
                run.method.reference};
  run.ranking = Conductor(campaign, entries, feeds, runtimes, control, run).conduct();
}

}  // namespace nngauge
