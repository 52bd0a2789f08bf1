#include "measure/sequence.h"

namespace nngauge {
namespace {

class LocalSequence : public Sequence {
 public:
  LocalSequence(SequencePlan plan, Control control)
      : plan_(std::move(plan)), control_(std::move(control)) {}

  std::vector<Tensor> next() override {
    std::vector<Tensor> inputs = plan_.inputs(index_++);
    if (runner_ && plan_.stream) return runner_->run_steps(std::move(inputs));
    if (runner_ && loaded_for_ == infos_of(inputs) && !plan_.settings.keeps_state)
      return runner_->infer(std::move(inputs));
    runner_.reset();
    loaded_for_ = infos_of(inputs);
    runner_ = std::make_unique<Runner>(FedCase{plan_.settings, std::move(inputs)}, plan_.conditions,
                                       control_);
    if (plan_.stream) {
      runner_->start_stream(*plan_.stream);
      return {};
    }
    runner_->start();
    return runner_->outputs();
  }

 private:
  SequencePlan plan_;
  Control control_;
  std::size_t index_ = 0;
  std::unique_ptr<Runner> runner_;
  std::vector<TensorInfo> loaded_for_;
};

}  // namespace

std::unique_ptr<Sequence> local_sequence(SequencePlan plan, Control control) {
  return std::make_unique<LocalSequence>(std::move(plan), std::move(control));
}

}  // namespace nngauge
