#include "jobs/predictor.h"

#include "measure/plan.h"

namespace nngauge {

std::vector<Tensor> Predictor::predict(const std::vector<Tensor>& inputs) {
  if (isolation_.site.remote != nullptr)
    return run_once({settings_, inputs}, isolation_, control_).first_outputs;
  // Kept only after a success, since a runner that failed takes no more calls.
  std::unique_ptr<Runner> runner = std::move(runner_);
  std::vector<Tensor> outputs;
  if (runner && loaded_for_ == infos_of(inputs)) {
    outputs = runner->infer(inputs);
  } else {
    runner.reset();
    runner = std::make_unique<Runner>(Workload{settings_, inputs}, isolation_, control_);
    runner->start();
    outputs = runner->outputs();
    loaded_for_ = infos_of(inputs);
  }
  runner_ = std::move(runner);
  return outputs;
}

}  // namespace nngauge
