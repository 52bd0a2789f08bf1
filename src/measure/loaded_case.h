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
  double unload_ms = 0;
};

// What is known of a session once its model is unloaded.
struct Closing {
  StageTimes stages;
  std::optional<double> peak_rss_mb;
  bool kept_spinning = false;  // Its threads stayed busy between its turns.
  Remarks remarks;
  std::vector<KeptFile> files;             // In place of the remarks' artifacts.
  std::vector<OperatorEvent> operators;    // With NNG_OBSERVE_OPERATORS.
  std::vector<InnerTensor> inner_tensors;  // With NNG_OBSERVE_TENSORS.
};

// One case for the length of one round. A failure is a UserError that starts with the stage.
class LoadedCase {
 public:
  virtual ~LoadedCase() = default;

  // LoadModel, InitTensors, a first RunModel and GetResult.
  virtual void start() = 0;
  virtual Turn take_turn(const TurnLimits& limits) = 0;
  // Those of the last inference.
  virtual std::vector<Tensor> outputs() = 0;
  // Unload.
  virtual Closing close() = 0;
};

}  // namespace nngauge
