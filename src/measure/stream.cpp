#include "measure/stream.h"

#include <algorithm>

#include "base/json.h"
#include "measure/turn.h"
#include "os/clock.h"
#include "tensor/convert.h"
#include "tensor/stack.h"

namespace nngauge {
namespace {

constexpr std::int64_t longest_block_ns = 200'000'000;

bool has_shape(const nng_tensor& output, const Shape& shape) {
  return std::equal(output.shape, output.shape + output.rank, shape.begin(), shape.end());
}

}  // namespace

// NOLINTBEGIN(misc-use-internal-linkage): argument-dependent lookup must find them.
NNGAUGE_JSON_DEFINE(Transposition, rows, columns);
NNGAUGE_JSON_DEFINE(Carry, output, input, moves);
// NOLINTEND(misc-use-internal-linkage)
NNGAUGE_JSON_DEFINE(StreamPlan, steps, stepped, carries);

std::vector<Tensor> pack(Block block) {
  const TensorInfo times = stacked({.dtype = DType::float64}, block.ms.size());
  block.tensors.insert(block.tensors.begin(), {times, Bytes::own(std::move(block.ms))});
  return std::move(block.tensors);
}

std::vector<Block> unpack(const std::vector<Tensor>& packed, std::size_t width) {
  std::vector<Block> blocks;
  for (std::span rest(packed); rest.size() > width; rest = rest.subspan(width + 1)) {
    const auto ms = rest[0].values<double>();
    const auto tensors = rest.subspan(1, width);
    blocks.push_back({{ms.begin(), ms.end()}, {tensors.begin(), tensors.end()}});
  }
  return blocks;
}

Bytes fed_back(const Tensor& output, const Carry& carry, const Tensor& input) {
  Tensor state = copy_of(output);
  if (value_count(state) != value_count(input)) {
    fail(
        "output '{}' has become {}, and no longer fits input '{}', which is {}. State must keep "
        "its size.",
        state.info.name, shape_text(state.info.shape), input.info.name,
        shape_text(input.info.shape));
  }
  if (!carry.moves.empty()) state = dequantise(state);
  for (const Transposition move : carry.moves) state.data = transpose(state, move);
  state.info.shape = input.info.shape;
  return convert(state, input.info).tensor.data;
}

void Stepper::take(const std::vector<Tensor>& packed) {
  inputs_ = unpack(packed, plan_.stepped.size()).at(0);
  next_ = 0;
}

Bytes Stepper::state_for(const Carry& carry) const {
  const nng_tensor& output = session_.raw_outputs()[carry.output];
  const Tensor& input = session_.inputs()[carry.input];
  const auto* const values = static_cast<const std::byte*>(output.data);
  if (carry.moves.empty() && output.dtype == static_cast<nng_dtype>(input.info.dtype) &&
      output.scale_count == 0 && output.bytes == input.data.size()) {
    return Bytes::own(std::vector(values, values + output.bytes));
  }
  return fed_back(borrow(output), carry, input);
}

// Feeding the state back is part of a step, as it is in an app.
double Stepper::run_step() {
  for (std::size_t i = 0; i < plan_.stepped.size(); ++i) {
    const Bytes& all = inputs_.tensors[i].data;
    const std::size_t size = all.size() / inputs_.ms.size();
    replaced_.push_back(session_.exchange_input(plan_.stepped[i], all.slice(next_ * size, size)));
  }
  const std::int64_t before = os::now_ns();
  for (std::size_t i = 0; steps_run_ > 0 && i < plan_.carries.size(); ++i) {
    const Carry& carry = plan_.carries[i];
    replaced_.push_back(session_.exchange_input(carry.input, state_for(carry)));
  }
  session_.infer();
  const std::int64_t after = os::now_ns();
  replaced_.clear();
  ++steps_run_;
  return to_ms(after - before);
}

std::vector<Tensor> Stepper::work() {
  const std::int64_t due_ns = os::now_ns() + longest_block_ns;
  Block block;
  std::vector<std::vector<std::byte>> values;
  do {
    if (!unsent_ms_) {
      try {
        unsent_ms_ = run_step();
      } catch (const UserError& error) {
        throw UserError(within(fmt::format("step {}", steps_run_), error.message()));
      }
    }
    const auto outputs = session_.raw_outputs();
    if (block.ms.empty()) {
      block.tensors = session_.outputs();
      values.resize(outputs.size());
      for (std::size_t i = 0; i < outputs.size(); ++i)
        values[i].reserve(outputs[i].bytes * (inputs_.ms.size() - next_));
    }
    const auto is_alike = [](const nng_tensor& output, const Tensor& first) {
      return has_shape(output, first.info.shape) && output.bytes == first.data.size();
    };
    if (!std::equal(outputs.begin(), outputs.end(), block.tensors.begin(), is_alike)) break;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const auto* const start = static_cast<const std::byte*>(outputs[i].data);
      values[i].insert(values[i].end(), start, start + outputs[i].bytes);
    }
    block.ms.push_back(*std::exchange(unsent_ms_, std::nullopt));
    ++next_;
  } while (!is_done() && os::now_ns() < due_ns);
  for (std::size_t i = 0; i < values.size(); ++i) {
    block.tensors[i] = {stacked(block.tensors[i].info, block.ms.size()),
                        Bytes::own(std::move(values[i]))};
  }
  return pack(std::move(block));
}

}  // namespace nngauge
