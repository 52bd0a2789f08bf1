// Gathers the steps of a stream, to dump them as stacks.
#pragma once

#include "tensor/stack.h"

namespace nngauge {

class StepStacks {
 public:
  void add(const std::vector<Tensor>& step) {
    if (steps_++ == 0) infos_ = infos_of(step);
    values_.resize(infos_.size());
    for (std::size_t i = 0; i < step.size(); ++i) {
      values_[i].insert(values_[i].end(), step[i].data.span().begin(), step[i].data.span().end());
      infos_[i].ranked = infos_[i].ranked && infos_[i].shape == step[i].info.shape;
    }
  }

  // A tensor whose shape changes becomes one row of all its values.
  std::vector<Tensor> take() {
    std::vector<Tensor> stacks;
    for (std::size_t i = 0; i < infos_.size(); ++i) {
      TensorInfo info = stacked(infos_[i], steps_);
      if (!std::exchange(info.ranked, true))
        info.shape = {1, static_cast<std::int64_t>(values_[i].size() / element_size(info.dtype))};
      stacks.push_back({info, Bytes::own(std::move(values_[i]))});
    }
    *this = {};
    return stacks;
  }

 private:
  std::size_t steps_ = 0;
  std::vector<TensorInfo> infos_;
  std::vector<std::vector<std::byte>> values_;
};

}  // namespace nngauge
