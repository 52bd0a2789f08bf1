#include "benchmark/check.h"

#include <algorithm>
#include <variant>

#include "base/codes.h"
#include "base/text.h"
#include "benchmark/case_check.h"

namespace nngauge {
namespace {

using Checks = std::vector<std::unique_ptr<CaseCheck>>;  // One for each case; null after an error.
// Of one sample, one for each case. Nothing for a case that has ended.
using Outcomes = std::vector<std::variant<std::monostate, SampleOutcome, Failure>>;

// Takes its share of the samples through all cases, with workers of its own.
class Lane {
 public:
  Lane(const std::vector<MeasuredCase>& group, const Checks& checks,
       const BenchmarkSettings& settings, Inputs inputs, Stride samples, const Control& control)
      : group_(group),
        checks_(checks),
        inputs_(std::move(inputs)),
        reference_(inputs_, settings.reference, settings.conditions, control, samples),
        feeds_(group.size()) {
    for (std::size_t i = 0; i < group.size(); ++i) {
      const auto tensors = [this, i](std::size_t sample) { return feed(i, sample).tensors; };
      sequences_.push_back(checks[i] ? run_samples(for_timing(*group[i].of, {}).settings, samples,
                                                   tensors, settings.conditions, control)
                                     : nullptr);
    }
  }

  Outcomes work(std::size_t sample) {
    Outcomes outcomes(group_.size());
    for (std::size_t i = 0; i < group_.size(); ++i) {
      if (!sequences_[i]) continue;
      try {
        std::vector<Tensor> outputs = sequences_[i]->next();
        outcomes[i] = checks_[i]->judge(sample, feed(i, sample), std::move(outputs), reference_);
      } catch (const UserError& error) {
        outcomes[i] = failure_of(error);
        sequences_[i].reset();
      }
    }
    return outcomes;
  }

 private:
  const Feed& feed(std::size_t index, std::size_t sample) {
    auto& [known, last] = feeds_[index];
    const Case& one = *group_[index].of;
    if (known != sample) last = inputs_.feed(*one.model, {one.shape_set, sample});
    known = sample;
    return last;
  }

  const std::vector<MeasuredCase>& group_;
  const Checks& checks_;
  Inputs inputs_;
  Reference reference_;
  std::vector<std::pair<std::size_t, Feed>> feeds_;  // By case: the last sample's.
  std::vector<std::unique_ptr<Sequence>> sequences_;
};

// One for each core, as far as the memory holds their workers and the samples repay their loading.
std::size_t lane_count(const std::vector<MeasuredCase>& group, const BenchmarkSettings& settings,
                       std::size_t samples) {
  constexpr std::size_t min_samples = 8;
  double mb = settings.reference != nullptr ? needed_mb(*settings.reference, group[0].feed) : 0;
  int threads = 1;
  for (const MeasuredCase& one : group) {
    if (one.of->settings.device != Device::cpu) return 1;
    mb += needed_mb(*one.of->model, one.feed);
    threads = std::max(threads, one.of->settings.threads);
  }
  return std::clamp<std::size_t>(samples / min_samples, 1,
                                 room_for(threads, mb, settings.conditions));
}

// A few samples at a time, so that memory does not grow with their number.
void check_other_samples(const std::vector<MeasuredCase>& group, const Checks& checks,
                         const BenchmarkSettings& settings, const Inputs& inputs,
                         const Control& control) {
  const std::size_t count = inputs.sample_count();
  const Control shared = for_threads(control);
  Lanes<Outcomes> lanes(lane_count(group, settings, count - 1), 1, count, [&](Stride samples) {
    const auto lane = std::make_shared<Lane>(group, checks, settings, inputs, samples, shared);
    return [lane](std::size_t sample) { return lane->work(sample); };
  });
  const auto has_ended = [](const MeasuredCase& one) { return one.result->error.has_value(); };
  for (std::size_t sample = 1;
       sample < count && !std::all_of(group.begin(), group.end(), has_ended); ++sample) {
    control.go_on();
    control.progress(static_cast<double>(sample) / static_cast<double>(count),
                     fmt::format("sample {} of {}", sample + 1, count));
    Outcomes outcomes = lanes.next();
    for (std::size_t i = 0; i < group.size(); ++i) {
      attempt(*group[i].result, [&] {
        failing_within("sample " + inputs.sample_name(sample), [&] {
          if (const auto* const failure = std::get_if<Failure>(&outcomes[i])) raise(*failure);
          checks[i]->add(std::get<SampleOutcome>(std::move(outcomes[i])));
        });
      });
    }
  }
}

}  // namespace

void check_group(const std::vector<MeasuredCase>& group, const BenchmarkSettings& settings,
                 const Inputs& inputs, Reference& reference, const Control& control) {
  Checks checks(group.size());
  const std::string first = inputs.sample_name(0);
  for (std::size_t i = 0; i < group.size(); ++i) {
    CaseResult& result = *group[i].result;
    attempt(result, [&] {
      checks[i] = std::make_unique<CaseCheck>(group[i], settings, inputs, reference, control);
      if (first.empty()) return;
      const bool dumps_one = result.dump_dir && !settings.dump->keeps_all();
      std::vector<std::string> uses;
      if (!inputs.times_all_samples()) uses.emplace_back("timed");
      if (dumps_one) uses.emplace_back("dumped");
      if (uses.empty()) return;
      result.notes.emplace_back(fmt::format("of {} samples the first, {}, is the one that is {}",
                                            inputs.sample_count(), first, join(uses, " and ")));
    });
  }
  reference.unload();
  bool whole = true;
  try {
    if (settings.all_samples && inputs.sample_count() > 1)
      check_other_samples(group, checks, settings, inputs, control);
  } catch (const Cancelled&) {
    whole = false;  // The timing stands, and so do the samples that were counted.
  }
  for (std::size_t i = 0; i < group.size(); ++i) {
    CaseResult& result = *group[i].result;
    if (!attempt(result, [&] { checks[i]->finish(); })) continue;
    if (!whole && result.accuracy) add_doubt(*result.accuracy, Code::interrupted);
  }
}

}  // namespace nngauge
