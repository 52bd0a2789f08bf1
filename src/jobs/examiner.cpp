#include "jobs/examiner.h"

#include "base/text.h"

namespace nngauge {
namespace {

class Examiner {
 public:
  Examiner(const Campaign& campaign, Feeds& feeds, Checker& checker, const Control& control)
      : campaign_(campaign), feeds_(feeds), checker_(checker), control_(control) {}

  void examine(const std::vector<Member>& members) {
    for (const Member& member : members)
      attempt(*member.item, [&] { examine_timed_sample(member); });
    check_other_samples(members);
    checker_.unload();
  }

 private:
  std::optional<Accuracy> check(const Member& member, const std::vector<Tensor>& outputs,
                                std::size_t sample, Notes& notes) {
    const Entry& entry = *member.entry;
    Judging judging = campaign_.judging;
    judging.precision = precision_run_in(*entry.model, entry.settings, member.measurement, notes);
    return checker_.check(*entry.model, outputs, {entry.shape_set, sample}, judging, notes);
  }

  void examine_timed_sample(const Member& member) {
    const Measurement& measurement = member.measurement;
    if (measurement.rounds.empty()) throw Cancelled();
    Case& item = *member.item;
    item.outputs = infos_of(measurement.first_outputs);
    if (Dumper* const dumper = campaign_.dumper) {
      dumper->dump(item, member.feed, measurement.first_outputs);
      const auto layers = item.options.find(layer_dump_option);
      if (layers != item.options.end() && layers->second != "off") {
        Dumper::dump_layers(item, workload_of(member), campaign_.isolation, control_);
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
  void check_other_samples(const std::vector<Member>& members) {
    const Dataset& dataset = feeds_.dataset();
    const std::size_t count = dataset.sample_count();
    if (dataset.sample_name(0).empty()) return;
    std::vector<Predictor> predictors;
    for (const Member& member : members) {
      predictors.emplace_back(workload_of(member).settings, campaign_.isolation, control_);
      Case& item = *member.item;
      item.notes.push_back(fmt::format("of {} samples the first, {}, is the one that is timed{}",
                                       count, dataset.sample_name(0),
                                       item.dump_dir ? " and dumped" : ""));
      if (!item.accuracy) continue;
      Accuracy first = std::exchange(*item.accuracy, {});
      add_sample(*item.accuracy, std::move(first), dataset.sample_name(0));
    }
    for (std::size_t sample = 1; sample < count && !control_.cancelled(); ++sample) {
      control_.progress(static_cast<double>(sample) / static_cast<double>(count),
                        fmt::format("sample {} of {}", sample + 1, count));
      for (std::size_t i = 0; i < members.size(); ++i) {
        if (!members[i].item->accuracy) continue;
        attempt(*members[i].item, [&] { check_sample(members[i], predictors[i], sample); });
      }
    }
  }

  void check_sample(const Member& member, Predictor& predictor, std::size_t sample) {
    const Entry& entry = *member.entry;
    const std::string name = feeds_.dataset().sample_name(sample);
    try {
      const Feed feed = feeds_.of(*entry.model, {entry.shape_set, sample});
      Notes unused;
      auto accuracy = check(member, predictor.predict(feed.tensors), sample, unused);
      if (!accuracy) fail("there is no expected output for it. Add one, or remove the sample.");
      add_sample(*member.item->accuracy, std::move(*accuracy), name);
    } catch (const UserError& error) {
      fail("sample {}: {}", name, error.what());
    } catch (const Cancelled&) {
      return;  // The timing stands, and so do the samples that were counted.
    }
  }

  const Campaign& campaign_;
  Feeds& feeds_;
  Checker& checker_;
  const Control& control_;
};

}  // namespace

void examine(const std::vector<Member>& members, const Campaign& campaign, Feeds& feeds,
             Checker& checker, const Control& control) {
  Examiner(campaign, feeds, checker, control).examine(members);
}

}  // namespace nngauge
