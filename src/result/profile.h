// The findings of `profile`: where a model's time goes, measured here or imported from an NPU.
#pragma once

#include "base/device.h"
#include "base/message.h"
#include "result/operator_kind.h"
#include "tensor/tensor.h"

namespace nngauge {

// One of the model's operators that a compiler merged with others.
struct FusedPart {
  std::string name;
  std::string type;

  bool operator==(const FusedPart&) const = default;
};
NNGAUGE_JSON_DECLARE(FusedPart);

// All executions with one name, type and device.
struct OperatorTime {
  std::string name;
  std::string type;
  OperatorKind kind = OperatorKind::other;
  std::string device;
  double mean_us = 0;                // Per run.
  double share = 0;                  // Of the operators' sum, from 0 to 1.
  double calls = 0;                  // Per run.
  std::vector<Shape> output_shapes;  // Empty where they are unknown or differ from call to call.
  std::vector<FusedPart> fused;      // Empty unless the profile names two or more.
};
NNGAUGE_JSON_DECLARE(OperatorTime);

struct KindTime {
  OperatorKind kind = OperatorKind::other;
  int operators = 0;
  double mean_us = 0;
  double share = 0;
};
NNGAUGE_JSON_DECLARE(KindTime);

// A stage of the whole model, as the NPU's own profiler timed it.
struct StageTime {
  int count = 0;
  double min_us = 0;
  double mean_us = 0;
  double max_us = 0;
};
NNGAUGE_JSON_DECLARE(StageTime);

struct TimelineEvent {
  std::size_t operator_index = 0;  // Into Profile::operators.
  double start_us = 0;             // Since the run's first operator began.
  double duration_us = 0;
};
NNGAUGE_JSON_DECLARE(TimelineEvent);

inline constexpr std::size_t max_timeline_events = 5000;

struct Profile {
  std::string model;    // The model that ran, or the file that was imported.
  std::string backend;  // For an import, "hiai" or "ascend".
  UsedDevice device;
  int runs = 0;

  std::vector<OperatorTime> operators;  // In the order in which they first ran.
  std::vector<KindTime> kinds;          // The slowest first.
  double operators_sum_us = 0;          // Per run, as are the next three.
  std::optional<double> unprofiled_us;  // The latency with the profiler off.
  std::optional<double> cpu_us;         // On an NPU: in operators that ran on a CPU instead.
  double conversion_us = 0;             // In operators of the kind `conversion`.

  std::optional<StageTime> load;
  std::optional<StageTime> inference;
  std::optional<StageTime> unload;

  // The run with the median sum, in order of start. Empty unless all its starts are real.
  std::vector<TimelineEvent> timeline;
  Notes notes;
};
NNGAUGE_JSON_DECLARE(Profile);

// In JSON the first one's `operators` and `runs` stand at the top too.
struct Profiles {
  std::vector<Profile> profiles;
};
NNGAUGE_JSON_DECLARE(Profiles);

}  // namespace nngauge
