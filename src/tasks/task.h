// A task says what outputs mean, and so what a model decides. Each is one file here, and one line
// in task.cpp.
#pragma once

#include <functional>
#include <memory>

#include "accuracy/align.h"
#include "base/control.h"
#include "tasks/agreement.h"
#include "tasks/picture.h"
#include "tasks/settings.h"

namespace nngauge {

// Two classes are tied if their logits are this near, which makes one 28% likelier than the other.
inline constexpr double tie_logits = 0.25;

struct TaskSample {
  std::string name;
  std::vector<Aligned>
      pairs;  // Of the outputs that the task reads. Both have the reference's name.
  Scene scene;
};

struct TaskOutcome {
  bool reference_finds = false;    // Something, in some sample.
  std::optional<Message> outlier;  // A ruined part, which the agreement's mean would hide.
};

// One model's decisions beside the reference's, sample by sample.
class Tally {
 public:
  virtual ~Tally() = default;
  virtual void add(const TaskSample& sample) = 0;
  // After the last sample: counts what it has held back.
  virtual void flush() {}
  // Fills in the figures of its kind, `borderline` and `clear_agreement`.
  virtual TaskOutcome finish(TaskResult& result) = 0;

  Agreement agreement;
  Examples examples;
};

// What one job's tallies share: the settings, the labels and a script's process.
class Task {
 public:
  virtual ~Task() = default;
  // The names of the outputs that it reads. A UserError if that is not clear.
  [[nodiscard]] virtual std::vector<std::string> choose(
      const std::vector<TensorInfo>& references) const = 0;
  // The same for the outputs of a stream's step.
  [[nodiscard]] virtual std::vector<std::string> choose_in_step(
      const std::vector<TensorInfo>& references) const {
    return choose(references);
  }
  // True if they list detections, of which the two sides may have different numbers.
  [[nodiscard]] virtual bool reads_lists() const { return false; }
  [[nodiscard]] virtual std::unique_ptr<Tally> start() = 0;
  [[nodiscard]] virtual double usual_limit() const = 0;

  TaskSettings settings;
};

// Null without --task. Flags that do not fit the task, and unreadable labels, are UserErrors.
std::unique_ptr<Task> open_task(const TaskSettings& settings, double timeout_s,
                                const Control& control);

// The figures and the verdict. `result` has its outputs and the number of samples.
void conclude_task(const Task& task, Tally& tally, TaskResult& result);

// For the files of this folder.
std::unique_ptr<Task> classes_task(const TaskSettings& settings);
std::unique_ptr<Task> boxes_task(const TaskSettings& settings, double timeout_s,
                                 const Control& control);
std::unique_ptr<Task> mask_task(const TaskSettings& settings);
std::unique_ptr<Task> embedding_task(const TaskSettings& settings);
std::unique_ptr<Task> audio_task(const TaskSettings& settings);

// The one that --task-output names, or else the only one that `fits`. `wanted` describes that.
std::string choose_one(const std::vector<TensorInfo>& references, const TaskSettings& settings,
                       const std::function<bool(const TensorInfo&)>& fits, std::string_view wanted);

// False for a tensor of classes or indexes.
bool holds_real_values(const TensorInfo& info);

// "97.5%", with as many digits as tell it from 100%.
std::string percent_text(double share);

}  // namespace nngauge
