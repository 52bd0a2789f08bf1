#include "benchmark/streamed_case.h"

#include <algorithm>

#include "base/codes.h"
#include "benchmark/case_check.h"
#include "benchmark/dumped_sounds.h"
#include "inputs/steps.h"
#include "measure/executor.h"

namespace nngauge {

StreamedCase::StreamedCase(const MeasuredCase& one, const BenchmarkSettings& settings,
                           Inputs& inputs, Reference& reference, const Control& control)
    : one_(one),
      result_(*one.result),
      settings_(settings),
      inputs_(inputs),
      control_(control),
      streamer_{one.of->model,
                for_timing(*one.of, {}).settings,
                settings.conditions,
                {infos_of(one.feed.tensors), infos_of(one.measurement.first_outputs)}},
      judging_(settings.judging) {
  if (one.measurement.rounds.empty()) throw Cancelled();
  result_.outputs = streamer_.ends.outputs;
  if (settings.reference != nullptr || inputs.has_expected()) {
    judging_ = judging_for(one, settings, reference);
    reference_doubt_ = reference.require({one.of->shape_set}).doubt;
  }
  check_.emplace(judging_, settings.task, settings.reference != nullptr || inputs.expects_dump(),
                 inputs.settings().stream.carries);
  if (settings.dump != nullptr && settings.dump->keeps_all() && inputs.sample_count() > 1)
    dump_ = settings.dump->start_samples(result_);
}

std::size_t StreamedCase::start(std::size_t sample, const Ends* of_reference) {
  const Model& model = *one_.of->model;
  sample_ = sample;
  step_ = 0;
  feed_ = inputs_.feed(model, {one_.of->shape_set, sample});
  streamer_.learn_ends(feed_, control_);
  const Model* const named = inputs_.carrying_model();
  const Ends declared{.outputs = named != nullptr ? named->info.outputs : model.info.outputs};
  const bool has_names = named == nullptr || named->end_names() == model.end_names();
  const Ends& with_names = has_names ? streamer_.ends : declared;
  const Ends& leader = of_reference != nullptr ? *of_reference : with_names;
  stream_.emplace(streamer_, feed_, leader, inputs_.settings(), control_, result_.notes);
  if (inputs_.has_expected()) {
    expected_.emplace(inputs_, model, sample, feed_, streamer_.ends.outputs,
                      stream_->plan().carries);
    if (sample == 0) add_all(result_.notes, expected_->notes);
  }
  if (sample == 0) totals_.hop_ms = feed_.stream.hop_ms;
  return feed_.stream.steps;
}

// A file need not hold the state, and a port may keep it inside. Later steps show if it is right.
void StreamedCase::drop_unmatched_state(CheckedSample& step) {
  if (step_ == 0) {
    lone_outputs_.clear();
    lone_references_.clear();
    const Pairing pairing =
        pair_tensors(infos_of(step.outputs), infos_of(step.references), judging_.map, "output");
    for (const Carry& carry : stream_.value().plan().carries) {
      if (std::count(pairing.unpaired_own.begin(), pairing.unpaired_own.end(), carry.output) > 0)
        lone_outputs_.insert(step.outputs[carry.output].info.name);
    }
    for (const std::size_t index : pairing.unpaired_references) {
      for (const auto& [output, input] : inputs_.settings().stream.carries) {
        if (output == step.references[index].info.name) lone_references_.insert(output);
      }
    }
  }
  std::erase_if(step.outputs, [&](auto& one) { return lone_outputs_.contains(one.info.name); });
  std::erase_if(step.references,
                [&](auto& one) { return lone_references_.contains(one.info.name); });
}

void StreamedCase::step(std::vector<Tensor> references) {
  if (!stream_) return;
  StepOutcome outcome = stream_->next();
  ++totals_.steps;
  total_ms_ += outcome.ms;
  if (feed_.stream.hop_ms && outcome.ms > *feed_.stream.hop_ms) ++missed_;
  state_was_used_ = state_was_used_ || step_ > 0;

  CheckedSample step{.references = expected_ ? expected_->next() : std::move(references),
                     .outputs = std::move(outcome.outputs),
                     .scene = {.step = step_, .stream = inputs_.sample_name(sample_)},
                     .partial = expected_ && expected_->partial};
  if (step_ == 0) {
    step.notes = feed_.notes;
    if (expected_) add_all(step.notes, expected_->notes);
  }
  const bool is_dumped = settings_.dump != nullptr && (dump_ || sample_ == 0);
  if (is_dumped) dumped_outputs_.add(step.outputs);
  if (is_dumped && is_audio(settings_.task)) dumped_references_.add(step.references);
  if (!step.references.empty()) drop_unmatched_state(step);
  check_.value().add(std::move(step), feed_.has_noise);
  if (++step_ < feed_.stream.steps) return;
  stream_.reset();
  if (is_dumped) dump();
}

void StreamedCase::dump() {
  CheckedSample all{.references = dumped_references_.take(), .outputs = dumped_outputs_.take()};
  std::vector<DumpedSound> sounds;
  if (is_audio(settings_.task)) {
    for (const auto& [output, input] : inputs_.settings().stream.carries)
      all.scales[output].is_state = true;
    all.scene.step = 0;
    sounds = sounds_to_dump(all, *settings_.task, judging_.map, feed_.rate, result_.notes);
  }
  if (dump_) {
    dump_->add(inputs_.sample_name(sample_), with_all_steps(feed_), all.outputs, sounds);
  } else {
    settings_.dump->write(result_, with_all_steps(feed_), all.outputs, sounds);
  }
  if (sample_ == 0 && dumps_layers(result_.options))
    dump_layers(result_, {one_.of->settings, feed_.tensors}, settings_.conditions, control_);
}

void StreamedCase::finish() {
  if (totals_.steps == 0) throw Cancelled();
  if (dump_) dump_->finish();
  if (!is_emulated(settings_.conditions.site)) {
    const auto steps = static_cast<double>(totals_.steps);
    totals_.step_ms = total_ms_ / steps;
    if (totals_.hop_ms) totals_.missed_share = static_cast<double>(missed_) / steps;
  }
  result_.accuracy = check_.value().finish(totals_);
  result_.stream = totals_;
  if (!result_.accuracy && inputs_.has_expected()) {
    result_.accuracy.emplace().limits = limits_for(judging_.row, judging_.limits);
    add_doubt(*result_.accuracy,
              {Code::reference_has_nothing, {{"reference", inputs_.expected_from()}}});
  }
  if (!result_.accuracy) return;
  add_doubts(*result_.accuracy, one_, reference_doubt_);
  if (!state_was_used_ && !feed_.stream.states.empty() &&
      result_.accuracy->verdict != Verdict::fail)
    add_doubt(*result_.accuracy, Code::one_step_only);
}

}  // namespace nngauge
