#include "benchmark/streams.h"

#include <algorithm>

#include "base/codes.h"
#include "benchmark/streamed_case.h"

namespace nngauge {
namespace {

// The cases of one shape, which share the reference's stream.
class Streams {
 public:
  Streams(const BenchmarkSettings& settings, Inputs& inputs, std::size_t shape_set,
          const Control& control)
      : settings_(settings), inputs_(inputs), shape_set_(shape_set), control_(control) {
    if (settings.reference != nullptr)
      leader_ = reference_streamer(*settings.reference, settings.conditions);
  }

  void add(const MeasuredCase& one, Reference& reference) {
    attempt(*one.result, [&] {
      auto streamed = std::make_unique<StreamedCase>(one, settings_, inputs_, reference, control_);
      cases_.emplace_back(one.result, std::move(streamed));
      if (!leader_) return;
      leader_->ends = {infos_of(inputs_.feed(*leader_->model, {shape_set_}).tensors),
                       infos_of(reference.require({shape_set_}).outputs)};
    });
  }

  void run() {
    bool whole = true;
    try {
      for (sample_ = 0; sample_ < inputs_.sample_count() && !cases_.empty(); ++sample_)
        run_sample();
    } catch (const Cancelled&) {
      whole = false;  // The timing stands, and so do the steps that were counted.
    }
    for (const auto& one : cases_) {
      CaseResult& result = *one.first;
      if (!attempt(result, [&] { one.second->finish(); })) continue;
      if (!whole && result.accuracy) add_doubt(*result.accuracy, Code::interrupted);
    }
  }

 private:
  void give_up_case(CaseResult& result, Failure failure) const {
    if (const std::string name = inputs_.sample_name(sample_); !name.empty())
      failure.cause = within("sample " + name, failure.cause);
    give_up(result, failure);
  }

  // A case that fails leaves the list.
  template <class Act>
  void for_each_case(const Act& act) {
    for (const auto& [result, streamed] : cases_) {
      try {
        act(*streamed);
      } catch (const UserError& error) {
        give_up_case(*result, failure_of(error));
      }
    }
    std::erase_if(cases_, [](const auto& one) { return one.first->error.has_value(); });
  }

  void run_sample() {
    try {
      std::optional<ModelStream> reference;
      if (leader_) {
        const Feed feed = inputs_.feed(*leader_->model, {shape_set_, sample_});
        leader_->learn_ends(feed, control_);
        Notes unused;
        reference.emplace(*leader_, feed, leader_->ends, inputs_.settings(), control_, unused);
      }
      std::size_t steps = 0;
      for_each_case([&](StreamedCase& one) {
        steps = std::max(steps, one.start(sample_, leader_ ? &leader_->ends : nullptr));
      });
      if (reference) steps = std::min(steps, reference->plan().steps);
      for (std::size_t step = 0; step < steps && !cases_.empty(); ++step) {
        show_progress(step, steps);
        const auto references = reference ? reference->next().outputs : std::vector<Tensor>();
        for_each_case([&](StreamedCase& one) { one.step(references); });
      }
    } catch (const UserError& error) {
      const Message cause(Code::reference_failed,
                          {{"reference", leader_.value().model->path}, {"cause", error.message()}});
      for_each_case([&](StreamedCase&) { throw UserError(cause); });
    }
  }

  void show_progress(std::size_t step, std::size_t steps) const {
    constexpr std::size_t period = 256;
    if (step % period != 0) return;
    control_.go_on();
    const double done =
        static_cast<double>(sample_) + static_cast<double>(step) / static_cast<double>(steps);
    control_.progress(done / static_cast<double>(inputs_.sample_count()),
                      fmt::format("step {} of {}", step, steps));
  }

  const BenchmarkSettings& settings_;
  Inputs& inputs_;
  std::size_t shape_set_;
  const Control& control_;
  std::optional<Streamer> leader_;
  std::vector<std::pair<CaseResult*, std::unique_ptr<StreamedCase>>> cases_;
  std::size_t sample_ = 0;
};

}  // namespace

void check_streams(const std::vector<MeasuredCase>& group, const BenchmarkSettings& settings,
                   Inputs& inputs, Reference& reference, const Control& control) {
  std::map<std::size_t, Streams> by_shape_set;
  for (const MeasuredCase& one : group) {
    const std::size_t set = one.of->shape_set;
    by_shape_set.try_emplace(set, settings, inputs, set, control).first->second.add(one, reference);
  }
  reference.unload();
  for (auto& [set, streams] : by_shape_set) streams.run();
}

void warn_of_state(const std::vector<MeasuredCase>& group, const Model* reference,
                   Reference& outputs) {
  for (const MeasuredCase& one : group) {
    attempt(*one.result, [&] {
      const auto warning =
          reference != nullptr
              ? state_warning(reference->info.inputs,
                              infos_of(outputs.require({one.of->shape_set}).outputs))
              : state_warning(one.result->inputs, infos_of(one.measurement.first_outputs));
      if (warning) one.result->notes.push_back(*warning);
    });
  }
}

void set_real_time_factor(CaseResult& result) {
  auto& stream = result.stream;
  if (!stream || !stream->hop_ms || !stream->step_ms) return;
  stream->real_time_factor =
      (result.latency_ms ? result.latency_ms->median : *stream->step_ms) / *stream->hop_ms;
}

ChosenStep start_from_step(std::optional<std::size_t> step, std::size_t sample,
                           const std::function<Case()>& one, BenchmarkSettings settings,
                           Inputs& inputs, const Control& control, Notes& notes) {
  const Model& reference = *settings.reference;
  ChosenStep chosen{step.value_or(0)};
  if (!step) {
    settings.schedule.rounds = 1;
    Runtimes runtimes(settings.conditions, control);
    const CaseResult item = benchmark(settings, {one()}, inputs, runtimes, control).run.cases.at(0);
    control.go_on();
    if (item.cause) throw ModelFailure(within(item.model, *item.cause));
    const Stream& stream = item.stream.value();
    chosen = {stream.first_bad_step.value_or(stream.worst_step.value_or(0)),
              stream.first_bad_step.has_value()};
    for (std::size_t i = 0; i < inputs.sample_count(); ++i) {
      if (stream.sample == inputs.sample_name(i)) sample = i;
    }
    notes.emplace_back(fmt::format("step {}{} is the {} of {} steps; --step names another",
                                   chosen.step, stream.sample ? " of " + *stream.sample : "",
                                   chosen.is_bad ? "first bad one" : "worst", stream.steps));
  }
  inputs.pin(failing_within<ModelFailure>(reference.path, [&] {
    return feeds_at({chosen.step}, reference, inputs, {.sample = sample}, settings.conditions,
                    control)[0];
  }));
  return chosen;
}

}  // namespace nngauge
