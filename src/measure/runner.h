// Has a runtime do things where its crashes, its hangs and its printing can do no harm.
#pragma once

#include "backend/session.h"
#include "measure/isolation.h"
#include "measure/link.h"
#include "measure/subject.h"
#include "os/files.h"

namespace nngauge {

enum class Step : std::uint8_t;

// A model, its settings and its inputs.
struct Workload {
  LoadSettings settings;
  std::vector<Tensor> inputs;
  nng_observe observe = NNG_OBSERVE_NOTHING;
};

// One worker on this machine, for one workload.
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

 private:
  Message ask(Step step, Message request, double extra_s = 0);
  Message reach_worker(Step step, Message request, double limit_s);
  std::vector<InnerTensor> inner_tensors();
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
  std::optional<std::int64_t> sensed_ns_;
};

}  // namespace nngauge
