#include "remote/device_sequence.h"

namespace nngauge::remote {
namespace {

class BatchedSequence : public Sequence {
 public:
  BatchedSequence(SequencePlan plan, BatchRunner run, std::uint64_t batch_bytes)
      : plan_(std::move(plan)), run_(std::move(run)), batch_bytes_(batch_bytes) {}

  std::vector<Tensor> next() override {
    if (outputs_.done() && !failure_) run_batch();
    if (outputs_.done()) raise(failure_.value());
    return outputs_.read();
  }

 private:
  void run_batch() {
    const auto inputs = scratch_.path() / "inputs";
    const auto outputs = scratch_.path() / "outputs";
    TensorWriter writer(inputs);
    try {
      while (sent_ < plan_.count && writer.bytes() < batch_bytes_)
        writer.write(plan_.inputs(sent_++));
    } catch (const UserError& error) {
      failure_ = failure_of(error);
    }
    if (writer.contents().empty()) return;
    BatchOutcome outcome = run_(inputs, writer.contents(), outputs);
    std::filesystem::remove(inputs);
    if (outcome.failure) failure_ = outcome.failure;
    outputs_ = TensorReader(outputs, std::move(outcome.outputs));
  }

  SequencePlan plan_;
  BatchRunner run_;
  std::uint64_t batch_bytes_;
  os::TempDir scratch_;
  std::size_t sent_ = 0;
  TensorReader outputs_;
  std::optional<Failure> failure_;  // It is due once those outputs have been read.
};

}  // namespace

std::unique_ptr<Sequence> batched_sequence(SequencePlan plan, BatchRunner run,
                                           std::uint64_t batch_bytes) {
  return std::make_unique<BatchedSequence>(std::move(plan), std::move(run), batch_bytes);
}

}  // namespace nngauge::remote
