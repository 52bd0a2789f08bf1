#include "tasks/check.h"

#include <algorithm>

#include "accuracy/samples.h"
#include "accuracy/values.h"
#include "base/codes.h"
#include "tensor/convert.h"

namespace nngauge {
namespace {

bool casts_doubt(const Note& note) {
  return note.is(Code::expect_not_used) || note.is(Code::input_filled_in) ||
         note.is(Code::own_input_values) || note.is(Code::inputs_differ) ||
         note.is(Code::dumps_of_different_inputs) || note.is(Code::most_samples_left_out);
}

// Empty masks, and outputs that a dead model would give too, weigh less than any real pass.
int badness_of(const Accuracy& accuracy, bool telling) {
  if (accuracy.verdict == Verdict::fail) return 3;
  const std::vector<Message> doubts = doubts_of(accuracy);
  const auto is_emptiness = [](const Message& doubt) { return doubt.is(Code::empty_masks); };
  if (!std::all_of(doubts.begin(), doubts.end(), is_emptiness)) return 2;
  return telling && doubts.empty() ? 1 : 0;
}

// The two differ in the number of their rows alone.
bool are_lists_alike(const Tensor& reference, const Tensor& output) {
  const Shape& a = reference.info.shape;
  const Shape& b = output.info.shape;
  const bool has_columns =
      a.size() >= 3 || (a.size() == 2 && a[0] != 1) || (a.size() == 2 && a[1] == 6);
  if (b.empty() || a.empty() || (has_columns && a.back() != b.back())) return false;
  return non_finite_outputs({output}).empty() && output.info.dtype != DType::unsupported;
}

void forget_verdict(OutputAccuracy& output) {
  output.verdict = Verdict::pass;
  output.reason.clear();
  output.cause.reset();
  output.would_meet.reset();
}

}  // namespace

std::vector<std::string> outputs_read_by(const Task& task, const CheckedSample& sample) {
  std::vector<TensorInfo> infos = infos_of(sample.references);
  if (!sample.scene.step) return task.choose(infos);
  const auto is_state = [&](const TensorInfo& info) {
    const auto scale = sample.scales.find(info.name);
    return scale != sample.scales.end() && scale->second.is_state;
  };
  if (!task.settings.output && !std::all_of(infos.begin(), infos.end(), is_state))
    std::erase_if(infos, is_state);
  return task.choose_in_step(infos);
}

Check::Check(Judging judging, Task* task, bool of_model)
    : judging_(std::move(judging)),
      task_(task),
      of_model_(of_model),
      tally_(task != nullptr ? task->start() : nullptr) {}

JudgedSample Check::judge_sample(CheckedSample sample) const {
  // Only the worst sample needs plots and a suspect, and one with no name is the only one.
  Judging quick = judging_;
  if (!sample.name.empty()) quick.plots = quick.suspects = false;
  return judged_with(std::move(sample), quick);
}

JudgedSample Check::judged_with(CheckedSample sample, Judging judging) const {
  judging.partial = sample.partial;
  judging.scales = sample.scales;
  JudgedSample judged{std::move(sample)};
  if (task_ != nullptr) {
    const auto read = outputs_read_by(*task_, judged.sample);
    if (!judging.only.empty()) judging.only.insert(judging.only.end(), read.begin(), read.end());
    // The parts would only serve verdicts that the task replaces.
    if (!judging.suspects && read.size() == judged.sample.references.size()) judging.parts = false;
  }
  judged.accuracy = judge(judged.sample.references, judged.sample.outputs, judging);
  if (task_ != nullptr) hand_to_task(judged);
  return judged;
}

// The task's outputs lose their own verdicts, unless they are missing, of a wrong size or not
// finite.
void Check::hand_to_task(JudgedSample& judged) const {
  const CheckedSample& sample = judged.sample;
  std::vector<OutputAccuracy>& outputs = judged.accuracy.outputs;
  TaskSample for_task{sample.name, {}, sample.scene};
  const std::vector<std::string> read = outputs_read_by(*task_, sample);
  for (const std::string& name : read) {
    const auto entry = std::find_if(outputs.begin(), outputs.end(), [&](const OutputAccuracy& one) {
      return one.reference == name;
    });
    const Tensor* const output =
        entry != outputs.end() ? named(sample.outputs, entry->name) : nullptr;
    if (output == nullptr) continue;
    const Tensor& reference = *named(sample.references, name);
    auto pair = align(reference, *output);
    if (!pair && task_->reads_lists() && are_lists_alike(reference, *output)) {
      pair = Aligned{reference, *output};
    } else if (!pair || entry->nan_count > 0 || (!entry->max_abs && value_count(reference) > 0)) {
      if (entry->verdict == Verdict::pass)
        add_doubt(judged.accuracy, {Code::only_nan, {{"output", entry->name}}});
      continue;
    }
    pair->output.info.name = name;
    for_task.pairs.push_back(std::move(*pair));
    forget_verdict(*entry);
  }
  if (for_task.pairs.size() == read.size()) judged.for_task = std::move(for_task);
  settle(judged.accuracy);
}

void Check::add(JudgedSample judged) {
  const CheckedSample& sample = judged.sample;
  const auto other = std::find_if(sample.notes.begin(), sample.notes.end(), casts_doubt);
  if (other != sample.notes.end() && !doubt_) doubt_ = *other;
  if (judged.for_task) {
    tally_->add(*judged.for_task);
    if (sample.scene.step.value_or(0) == 0) ++task_result_.samples;
    task_result_.outputs = outputs_read_by(*task_, sample);
  }
  const auto is_telling_output = [&](const OutputAccuracy& output) {
    const Tensor* const reference = named(sample.references, output.reference);
    return reference != nullptr && is_telling(*reference);
  };
  const auto& outputs = judged.accuracy.outputs;
  const bool telling = !of_model_ || std::any_of(outputs.begin(), outputs.end(), is_telling_output);
  telling_ = telling_ || telling;
  count_sample(samples_, judged.accuracy);
  const std::pair rank(badness_of(judged.accuracy, telling), severity_of(judged.accuracy));
  if (worst_ && rank <= worst_rank_) return;
  worst_rank_ = rank;
  worst_ = std::move(judged);
}

void Check::add_task_verdict(Accuracy& accuracy) {
  if (task_result_.samples == 0) return;
  TaskResult& task = accuracy.task.emplace(task_result_);
  conclude_task(*task_, *tally_, task);
  const Randomness& randomness = judging_.randomness;
  for (const std::string& name : task.outputs) {
    if (task.verdict != Verdict::fail || !(randomness.contains(name) || randomness.contains("")))
      continue;
    task.verdict = Verdict::unproven;
    task.cause = {Code::random_output, {{"output", name}}};
  }
  for (OutputAccuracy& output : accuracy.outputs) {
    const bool is_read = std::count(task.outputs.begin(), task.outputs.end(), output.reference) > 0;
    if (!is_read || output.verdict != Verdict::pass) continue;
    output.verdict = task.verdict;
    if (task.verdict == Verdict::fail) {
      output.reason = task.cause.text;
      output.cause = task.cause;
    } else {
      output.suspect.reset();
    }
  }
  // The task's own figures take the place of these.
  if (accuracy.samples) accuracy.samples->agreement.clear();
}

Accuracy Check::finish() {
  const bool many = !worst().name.empty();
  Accuracy accuracy = many ? judged_with(worst(), judging_).accuracy : worst_.value().accuracy;
  if (many) {
    accuracy.samples = samples_;
    accuracy.samples->worst = worst().name;
  }
  if (task_ != nullptr) add_task_verdict(accuracy);
  settle(accuracy);
  if (!telling_ && !accuracy.task && accuracy.verdict == Verdict::pass)
    add_doubt(accuracy, Code::dead_reference);
  if (doubt_) add_doubt(accuracy, *doubt_);
  return accuracy;
}

}  // namespace nngauge
