#pragma once

#include "backend/host.h"
#include "measure/kept_files.h"
#include "measure/turn.h"
#include "profile/profile.h"

namespace nngauge {

// One round's sample of each cold stage.
struct StageTimes {
  double load_model_ms = 0;
  double init_tensors_ms = 0;
  double run_model_ms = 0;
  double get_result_ms = 0;
  std::optional<double> unload_ms;  // Empty if the model was not unloaded.

  [[nodiscard]] double sum_ms() const {
    return load_model_ms + init_tensors_ms + run_model_ms + get_result_ms + unload_ms.value_or(0);
  }
};

// What is known of a session at its end.
struct Closing {
  StageTimes stages;
  std::optional<double> peak_rss_mb;
  bool kept_spinning = false;  // Its threads stayed busy between its turns.
  Remarks remarks;
  std::vector<KeptFile> files;             // In place of the remarks' artifacts.
  std::vector<OperatorEvent> operators;    // With NNG_OBSERVE_OPERATORS.
  std::vector<InnerTensor> inner_tensors;  // With NNG_OBSERVE_TENSORS.
  std::optional<Message> unload_warning;   // Unloading failed, crashed or hung.
  std::uint64_t left_bytes = 0;   // The size of its file, if it stays loaded in the job's process.
  std::optional<double> gpu_lag;  // Its latency in its turns over that without a break.
};

// One case for the length of one round. A failure is a UserError that starts with the stage.
class LoadedCase {
 public:
  virtual ~LoadedCase() = default;

  // LoadModel, InitTensors, a first RunModel and GetResult.
  virtual void start() = 0;
  // Those of the stages that are over.
  [[nodiscard]] virtual StageTimes stages() const { return {}; }
  // Known once it has started.
  [[nodiscard]] virtual bool is_on_gpu() const { return false; }
  virtual Turn take_turn(const TurnLimits& limits) = 0;
  // Those of the last inference.
  virtual std::vector<Tensor> outputs() = 0;
  // Unload. A failure of that stage is only a warning.
  virtual Closing close() = 0;
};

}  // namespace nngauge
