// One model's check over all samples: as tensors, and by the task for the outputs that it reads.
// It keeps the worst sample's tensors and a few figures for each other.
#pragma once

#include "accuracy/judge.h"
#include "tasks/task.h"

namespace nngauge {

struct CheckedSample {
  std::string name;  // Empty unless it comes from a folder of samples.
  std::vector<Tensor> references;
  std::vector<Tensor> outputs;
  Scene scene;
  bool partial = false;  // See Judging.
  Notes notes;           // Of its inputs and files. Some leave the check unproven.
  StepScales scales;
};

struct JudgedSample {
  CheckedSample sample;
  Accuracy accuracy;
  std::optional<TaskSample> for_task;  // Empty with no task, or if its outputs are broken.
};

// With the row of fp32, for the caller to set.
inline Judging judging_of(const CheckSettings& settings, NameMap map = {}) {
  return {.limits = settings.limits, .map = std::move(map), .only = settings.only};
}

// The names of the sample's references that the task reads. It takes state only if that is named.
std::vector<std::string> outputs_read_by(const Task& task, const CheckedSample& sample);

class Check {
 public:
  // `task` may be null, and must outlive this. `of_model`: a model gave the references, so zeros
  // there are no statement of the user's.
  Check(Judging judging, Task* task, bool of_model);

  // May run on any thread. A UserError if the outputs cannot be paired, or do not suit the task.
  [[nodiscard]] JudgedSample judge_sample(CheckedSample sample) const;

  // In the samples' order.
  void add(JudgedSample judged);

  // The figures and plots are those of the worst sample. There must be one.
  [[nodiscard]] Accuracy finish();
  [[nodiscard]] const CheckedSample& worst() const { return worst_.value().sample; }

 private:
  [[nodiscard]] JudgedSample judged_with(CheckedSample sample, Judging judging) const;
  void hand_to_task(JudgedSample& judged) const;
  void add_task_verdict(Accuracy& accuracy);

  Judging judging_;
  Task* task_;
  bool of_model_;
  std::unique_ptr<Tally> tally_;
  TaskResult task_result_;
  Samples samples_;
  std::optional<JudgedSample> worst_;
  std::pair<int, double> worst_rank_;
  bool telling_ = false;
  std::optional<Message> doubt_;  // From the samples' notes.
};

}  // namespace nngauge
