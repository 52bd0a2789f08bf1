#include "benchmark/step_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "accuracy/scan.h"

namespace nngauge {
namespace {

// A step below this share of the stream's level so far is a quiet one.
constexpr double quiet_share = 0.5;

// Quick, since it sees every step of a run that is only timed.
bool may_hold_nan(const Tensor& tensor) {
  if (tensor.info.dtype != DType::float32) return is_float(tensor.info.dtype);
  int found = 0;
  for (const float value : tensor.values<float>()) found |= static_cast<int>(std::isnan(value));
  return found != 0;
}

std::string step_name(const Scene& scene) {
  return fmt::format("{}{}step {}", scene.stream, scene.stream.empty() ? "" : ", ",
                     scene.step.value());
}

void name_steps(Accuracy& accuracy, const Stream& stream) {
  for (OutputAccuracy& output : accuracy.outputs) {
    if (output.verdict != Verdict::fail || !stream.first_bad_step) continue;
    output.reason += fmt::format(" The first bad step is {}", *stream.first_bad_step);
    if (stream.worst_step != stream.first_bad_step)
      output.reason += fmt::format(", and the figures are of step {}", stream.worst_step.value());
    output.reason += ".";
  }
}

}  // namespace

StepCheck::StepCheck(Judging judging, Task* task, bool of_model, NameMap carries)
    : judging_(judging), carries_(std::move(carries)), check_(std::move(judging), task, of_model) {}

void StepCheck::add(CheckedSample step, bool has_noise) {
  if (step.scene.step == 0U) {
    end_stream();
    now_ = Course{step.scene.stream};
  }
  if (step.references.empty()) return look_for_nan(step, has_noise);
  judge(std::move(step));
}

void StepCheck::look_for_nan(const CheckedSample& step, bool has_noise) {
  Course& now = now_.value();
  if (now.first_bad_step || std::none_of(step.outputs.begin(), step.outputs.end(), may_hold_nan))
    return;
  auto nan = judge_nan(step.outputs, has_noise, judging_);
  if (!nan) return;
  now.first_bad_step = step.scene.step;
  if (nan_) return;
  nan_ = std::move(nan);
  worst_ = now;
}

void StepCheck::judge(CheckedSample step) {
  Course& now = now_.value();
  const std::size_t number = step.scene.step.value();
  step.name = step_name(step.scene);
  for (const Tensor& reference : step.references) {
    const std::string& name = reference.info.name;
    Track& track = now.tracks[name];
    const auto earlier = static_cast<double>(std::max<std::size_t>(number, 1));
    step.scales[name] = {quiet_share * std::sqrt(track.norm_squares / earlier),
                         quiet_share * std::sqrt(track.peak_squares / earlier),
                         std::any_of(carries_.begin(), carries_.end(),
                                     [&](const auto& carry) { return carry.first == name; })};
    const Scan alone = scan(reference, reference);
    track.norm_squares += alone.sums.reference_squares * alone.unit * alone.unit;
    track.peak_squares += std::pow(alone.sums.max_abs_reference * alone.unit, 2);
  }
  JudgedSample judged = check_.judge_sample(std::move(step));
  const Accuracy& accuracy = judged.accuracy;
  if (accuracy.verdict == Verdict::fail && !now.first_bad_step) now.first_bad_step = number;
  for (const OutputAccuracy& output : accuracy.outputs) {
    // NaN, a wrong size, and anything in place of zeros have no relative error.
    const double error = output.rel_l2.value_or(output.verdict == Verdict::fail ? 1 : 0);
    Track& track = now.tracks[output.reference];
    track.errors.add(error);
    if (error > accuracy.limits.rel_l2 && !track.first_beyond) track.first_beyond = number;
  }
  check_.add(std::move(judged));
  has_judged_ = true;
}

void StepCheck::end_stream() {
  if (!now_) return;
  ++streams_.count;
  if (now_->first_bad_step) ++streams_.failed;
  if (has_judged_ && check_.worst().scene.stream == now_->sample) worst_ = std::move(*now_);
  now_.reset();
}

std::optional<Accuracy> StepCheck::finish(Stream& stream) {
  end_stream();
  if (!has_judged_ && !nan_) return std::nullopt;
  Accuracy accuracy = has_judged_ ? check_.finish() : *nan_;
  stream.worst_step = has_judged_ ? check_.worst().scene.step : worst_.first_bad_step;
  stream.first_bad_step = worst_.first_bad_step;
  // A task judges all steps together, so it is the values that say where they part.
  if (const auto& task = accuracy.task; task && task->verdict == Verdict::fail) {
    for (const std::string& name : task->outputs) {
      const std::size_t step = worst_.tracks[name].first_beyond.value_or(stream.worst_step.value());
      stream.first_bad_step = std::min(step, stream.first_bad_step.value_or(step));
    }
  }
  for (const auto& [name, track] : worst_.tracks) {
    if (track.errors.points().empty()) continue;
    stream.steps_per_point = track.errors.run_length();
    stream.errors.push_back({name, track.errors.points()});
  }
  name_steps(accuracy, stream);
  if (worst_.sample.empty()) {
    accuracy.samples.reset();
  } else {
    stream.sample = streams_.worst = worst_.sample;
    accuracy.samples = streams_;
  }
  return accuracy;
}

}  // namespace nngauge
