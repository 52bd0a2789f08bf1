// What the user says about how outputs are to be checked.
#pragma once

#include "accuracy/limits.h"

namespace nngauge {

struct TaskSettings {
  std::optional<TaskKind> kind;
  std::optional<std::string> output;
  std::optional<std::string> decode;  // A box format, or a script.
  std::optional<double> score;
  std::optional<double> iou;
  std::optional<double> min_agreement;
  std::optional<std::string> labels;
};

struct CheckSettings {
  LimitOverrides limits;
  std::vector<std::string> only;  // The outputs that matter; empty for all.
  TaskSettings task;
};

// Whether a value of --decode names a script.
bool is_script(const std::string& decode);

// The flags that are given but do not go with the task, each with the flag that it needs.
std::vector<std::pair<std::string, std::string>> unused_flags(const TaskSettings& settings);

}  // namespace nngauge
