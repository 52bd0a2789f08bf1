// Has a runtime do things where its crashes, its hangs and its printing can do no harm.
#pragma once

#include "backend/session.h"
#include "measure/link.h"
#include "measure/subject.h"
#include "os/files.h"
#include "profile/profile.h"

namespace nngauge {

enum class Step : std::uint8_t;

struct Isolation {
  bool in_process = false;
  double timeout_s = 120;  // For one step.
};
NNGAUGE_JSON_DECLARE(Isolation);

// A model, its settings and its inputs.
struct Workload {
  LoadSettings settings;
  std::vector<Tensor> inputs;
  nng_observe observe = NNG_OBSERVE_NOTHING;
};

// One worker for one workload. Files that the runtime wrote last as long as this object.
class Runner : public Subject {
 public:
  Runner(Workload workload, const Isolation& isolation, Control control);
  ~Runner() override;

  // These two need only the workload's backend and model.
  RuntimeInfo probe(bool self_test);
  ModelInfo describe();

  void start() override;
  Turn take_turn(const TurnLimits& limits) override;
  std::vector<Tensor> outputs() override;
  Closing close() override;

  // One inference on other values of the same types and shapes.
  std::vector<Tensor> infer(std::vector<Tensor> inputs);
  // With NNG_OBSERVE_TENSORS: those of the inferences since the last call.
  std::vector<InnerTensor> inner_tensors();
  // With NNG_OBSERVE_OPERATORS, after close.
  [[nodiscard]] const std::vector<OperatorEvent>& operators() const { return operators_; }

 private:
  Message ask(Step step, Message request, double extra_s = 0);
  double time(Step step);
  void rest();
  [[nodiscard]] std::string printed() const;

  Workload workload_;
  Isolation isolation_;
  Control control_;
  os::TempDir folder_;
  os::Descriptor log_;
  std::unique_ptr<Link> link_;
  StageTimes stages_;
  bool kept_spinning_ = false;
  std::vector<OperatorEvent> operators_;
};

}  // namespace nngauge
