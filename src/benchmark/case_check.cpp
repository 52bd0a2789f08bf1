#include "benchmark/case_check.h"

#include <limits>

#include "base/codes.h"
#include "benchmark/dumped_sounds.h"
#include "models/roles.h"

namespace nngauge {
namespace {

LimitRow row_for_case(const MeasuredCase& one, const BenchmarkSettings& settings, Notes& notes) {
  if (const auto stated = settings.judging.limits.row) return *stated;
  const auto& [model, load, shape_set] = *one.of;
  const Effects& effects = one.remarks().effects;
  const auto computed = effects.arithmetic();
  // A reference that is itself rounded is that far from every right result.
  const LimitRow of_reference =
      settings.reference != nullptr ? row_for_file(settings.reference->info) : LimitRow::fp32;
  const bool only_as_asked = settings.limits_of_reference && load.precision == Precision::fp32 &&
                             load.device != Device::npu;
  const LimitRow of_run =
      loosest({only_as_asked ? LimitRow::fp32 : row_for_run(load.precision, load.device, computed),
               effects.narrows_weights() ? LimitRow::fp16 : LimitRow::fp32});
  if (settings.limits_of_reference) return loosest({of_reference, of_run});

  const LimitRow row = loosest({of_reference, of_run, row_for_file(model->info), model->made_for});
  if (load.device == Device::npu && row == LimitRow::fp16 && computed != Arithmetic::fp16)
    add_once(notes, "an NPU may compute in fp16 whatever is asked, so the fp16 limits apply");
  if (static_cast<int>(model->info.weights) > static_cast<int>(row)) {
    add_once(notes, fmt::format("little of the model is stored as {}, so the {} limits apply; "
                                "--limits states others",
                                name_of(model->info.weights), name_of(row)));
  }
  return row;
}

}  // namespace

Judging judging_for(const MeasuredCase& one, const BenchmarkSettings& settings,
                    Reference& reference) {
  Judging judging = settings.judging;
  judging.row = row_for_case(one, settings, one.result->notes);
  judging.randomness = reference.require({one.of->shape_set}).randomness;
  if (settings.reference == nullptr && has_random_operators(one.of->model->info))
    judging.randomness[""] = std::numeric_limits<double>::infinity();
  return judging;
}

void add_doubts(Accuracy& accuracy, const MeasuredCase& one,
                const std::optional<Message>& reference_doubt) {
  const auto computed = one.remarks().effects.arithmetic();
  if (fp16_did_nothing(one.of->settings.precision, computed))
    add_doubt(accuracy, {Code::fp16_no_effect, {{"effect", Arithmetic::fp32}}});
  if (accuracy.verdict == Verdict::fail) return;
  if (const auto& doubt = one.of->model->doubt) add_doubt(accuracy, *doubt);
  const bool is_dead = accuracy.doubt && accuracy.doubt->is(Code::dead_reference);
  if (reference_doubt && !is_dead) add_doubt(accuracy, *reference_doubt);
}

CaseCheck::CaseCheck(const MeasuredCase& one, const BenchmarkSettings& settings,
                     const Inputs& inputs, Reference& reference, const Control& control)
    : one_(one),
      result_(*one.result),
      settings_(settings),
      inputs_(inputs),
      judging_(settings.judging) {
  const Measurement& measurement = one.measurement;
  if (measurement.rounds.empty()) throw Cancelled();
  const Model& model = *one.of->model;
  const FeedKey key{one.of->shape_set};
  result_.outputs = infos_of(measurement.first_outputs);
  if (settings.dump != nullptr) dump_timed_sample(reference, control);

  const Expected expected = reference.expected(model, measurement.first_outputs, key);
  add_all(result_.notes, expected.notes);
  if (expected.tensors.empty()) {
    add_all(result_.notes, non_finite_outputs(measurement.first_outputs));
  } else {
    judging_ = judging_for(one, settings, reference);
    reference_doubt_ = reference.require(key).doubt;
    const bool of_model = settings.reference != nullptr || inputs.expects_dump();
    check_.emplace(judging_, settings.task, of_model);
    if (!model.calibrated_on.empty()) of_unseen_.emplace(judging_, settings.task, of_model);
  }
  SampleOutcome first = judge(0, one.feed, measurement.first_outputs, reference);
  const bool is_right = first.judged && first.judged->accuracy.verdict != Verdict::fail;
  add(std::move(first));

  const auto drift = output_drift(measurement.first_outputs, measurement.last_outputs);
  if (drift) result_.notes.push_back(*drift);
  // A model that keeps state is meant to answer otherwise after the timed inferences.
  if (drift && is_right && !one.of->settings.keeps_state) judge_last_inference(reference);
}

std::vector<DumpedSound> CaseCheck::sounds_of(const std::vector<Tensor>& references,
                                              const std::vector<Tensor>& outputs,
                                              const Feed& feed) {
  if (!is_audio(settings_.task)) return {};
  return sounds_to_dump({"", references, outputs}, *settings_.task, judging_.map, feed.rate,
                        result_.notes);
}

void CaseCheck::dump_timed_sample(Reference& reference, const Control& control) {
  if (settings_.dump->keeps_all() && inputs_.sample_count() > 1) {
    dump_ = settings_.dump->start_samples(result_);
  } else {
    const std::vector<Tensor>& outputs = one_.measurement.first_outputs;
    const Expected heard = is_audio(settings_.task)
                               ? reference.expected(*one_.of->model, outputs, {one_.of->shape_set})
                               : Expected();
    settings_.dump->write(result_, one_.feed, outputs,
                          sounds_of(heard.tensors, outputs, one_.feed));
  }
  if (dumps_layers(result_.options))
    dump_layers(result_, {one_.of->settings, one_.feed.tensors}, settings_.conditions, control);
}

void CaseCheck::judge_last_inference(Reference& reference) {
  Check last(judging_, settings_.task, false);
  last.add(judge(0, one_.feed, one_.measurement.last_outputs, reference).judged.value());
  Accuracy accuracy = last.finish();
  if (accuracy.verdict != Verdict::fail) return;
  accuracy.notes.emplace_back("the first inference was right; these figures are of the last");
  last_inference_ = std::move(accuracy);
}

SampleOutcome CaseCheck::judge(std::size_t sample, Feed feed, std::vector<Tensor> outputs,
                               Reference& reference) const {
  SampleOutcome outcome{sample, inputs_.sample_name(sample), std::move(feed), std::move(outputs)};
  if (!check_) return outcome;
  Expected expected =
      reference.expected(*one_.of->model, outcome.outputs, {one_.of->shape_set, sample});
  if (expected.tensors.empty())
    fail("there is no expected output for it. Add one, or remove the sample.");
  add_all(expected.notes, outcome.feed.notes);
  const Scene scene{
      outcome.feed.values,
      outcome.feed.placement,
      inputs_.is_bgr(),
      {inputs_.left_out_before(sample), inputs_.left_out_before(inputs_.sample_count())}};
  outcome.judged = check_->judge_sample({outcome.name, std::move(expected.tensors), outcome.outputs,
                                         scene, expected.partial, std::move(expected.notes)});
  return outcome;
}

void CaseCheck::add(SampleOutcome outcome) {
  if (dump_) {
    const auto references =
        outcome.judged ? outcome.judged->sample.references : std::vector<Tensor>();
    dump_->add(outcome.name, outcome.feed, outcome.outputs,
               sounds_of(references, outcome.outputs, outcome.feed));
  }
  if (of_unseen_ && !one_.of->model->calibrated_on.contains(outcome.sample)) {
    of_unseen_->add(outcome.judged.value());
    ++unseen_count_;
  }
  if (check_) return check_->add(std::move(outcome.judged.value()));
  ++unchecked_.count;
  auto nan = judge_nan(outcome.outputs, outcome.feed.has_noise, judging_);
  if (!nan) return;
  if (nan->verdict == Verdict::fail) ++unchecked_.failed;
  if (nan_) return;
  nan_ = std::move(nan);
  unchecked_.worst = outcome.name;
}

// Samples that calibration saw cannot earn a port its pass, but they can cost it.
Accuracy CaseCheck::finish_check() {
  if (last_inference_) return *last_inference_;
  Accuracy of_all = check_->finish();
  if (unseen_count_ == 0) return of_all;
  Accuracy of_unseen = of_unseen_->finish();
  if (of_unseen.verdict >= of_all.verdict) return of_unseen;
  of_all.notes.emplace_back(
      "it does better on the samples that calibration did not see; these figures are of all");
  return of_all;
}

void CaseCheck::finish() {
  if (dump_) dump_->finish();
  if (check_) {
    result_.accuracy = finish_check();
    return add_doubts(*result_.accuracy, one_, reference_doubt_);
  }
  result_.accuracy = nan_;
  if (nan_ && !unchecked_.worst.empty()) result_.accuracy->samples = unchecked_;
  if (!inputs_.has_expected()) return;
  if (!nan_) result_.accuracy.emplace().limits = limits_for(judging_.row, judging_.limits);
  add_doubt(*result_.accuracy,
            {Code::reference_has_nothing, {{"reference", inputs_.expected_from()}}});
}

}  // namespace nngauge
