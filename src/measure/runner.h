// Has a runtime do things where its crashes, its hangs and its printing can do no harm.
#pragma once

#include "backend/session.h"
#include "measure/conditions.h"
#include "measure/link.h"
#include "measure/loaded_case.h"
#include "os/files.h"

namespace nngauge {

enum class Step : std::uint8_t;
struct StreamPlan;

// A case as a worker needs it: its settings, and the values of its inputs.
struct FedCase {
  LoadSettings settings;
  std::vector<Tensor> inputs;
  nng_observe observe = NNG_OBSERVE_NOTHING;
  bool unloads = true;  // If not, the model stays loaded until its process ends.
  // `inputs` holds so many samples of the same shapes, one after the other.
  std::size_t samples = 1;
};

// One worker on this machine, for one case.
class Runner : public LoadedCase {
 public:
  Runner(FedCase fed, const Conditions& conditions, Control control);
  ~Runner() override;

  // These two need only the case's backend and model.
  RuntimeInfo probe(Probing probing);
  ModelInfo describe();

  void start() override;
  [[nodiscard]] StageTimes stages() const override { return stages_; }
  [[nodiscard]] bool is_on_gpu() const override { return on_gpu_; }
  Turn take_turn(const TurnLimits& limits) override;
  std::vector<Tensor> outputs() override;
  Closing close() override;

  // One inference on other values of the same types and shapes.
  std::vector<Tensor> infer(std::vector<Tensor> inputs);

  // In place of `start`, and it runs nothing. measure/stream.h has the form of the blocks.
  void start_stream(const StreamPlan& plan);
  std::vector<Tensor> run_steps(std::vector<Tensor> block);

 private:
  void load();
  Packet ask(Step step, Packet request, double extra_s = 0);
  Packet reach_worker(Step step, Packet request, double limit_s);
  std::vector<InnerTensor> inner_tensors();
  void take_findings(const Json& body, Closing& closing) const;
  void unload(Closing& closing);
  double time(Step step);
  void rest();
  [[nodiscard]] std::string printed() const;

  FedCase fed_;
  Conditions conditions_;
  Control control_;
  os::TempDir folder_;
  os::Descriptor log_;
  std::unique_ptr<Link> link_;
  StageTimes stages_;
  bool on_gpu_ = false;
  bool owes_unload_ = false;
  bool kept_spinning_ = false;
  std::optional<std::int64_t> sensed_ns_;
};

}  // namespace nngauge
