// A stream as a worker runs it: many steps for each request, with the state fed back in between.
#pragma once

#include "backend/session.h"
#include "tensor/arrange.h"

namespace nngauge {

// An output that becomes an input of the next step, by their places in the model.
struct Carry {
  std::size_t output = 0;
  std::size_t input = 0;
  std::vector<Transposition> moves;  // In this order. The type becomes the input's by itself.
};

struct StreamPlan {
  std::size_t steps = 0;
  std::vector<std::size_t> stepped;  // The inputs that get new values for each step.
  std::vector<Carry> carries;
};
NNGAUGE_JSON_DECLARE(StreamPlan);

// Steps in a row. Each tensor is a stack of them.
//
// To a worker goes a block of the stepped inputs. Back come blocks of all outputs, a new one
// wherever their shapes change. Each block travels as its `ms`, and then its tensors.
struct Block {
  std::vector<double> ms;  // What each step took; zeros until it has run.
  std::vector<Tensor> tensors;
};
std::vector<Tensor> pack(Block block);
// Each has `width` tensors.
std::vector<Block> unpack(const std::vector<Tensor>& packed, std::size_t width);

// A copy of the output's values in the form of `input`. Another size is a UserError.
Bytes fed_back(const Tensor& output, const Carry& carry, const Tensor& input);

// The worker's side.
class Stepper {
 public:
  // The session has its tensors, has not run, and must outlive this.
  Stepper(Session& session, StreamPlan plan) : session_(session), plan_(std::move(plan)) {}

  void take(const std::vector<Tensor>& packed);
  [[nodiscard]] bool is_done() const { return next_ == inputs_.ms.size(); }
  // Gives one block. It returns soon, so that a hang can be told from a long stream.
  std::vector<Tensor> work();

 private:
  double run_step();
  [[nodiscard]] Bytes state_for(const Carry& carry) const;

  Session& session_;
  StreamPlan plan_;
  Block inputs_;
  std::size_t next_ = 0;
  std::size_t steps_run_ = 0;
  std::optional<double> unsent_ms_;  // Of a step whose outputs did not suit the last block.
  std::vector<Bytes> replaced_;
};

}  // namespace nngauge
