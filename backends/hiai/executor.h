// A model that is loaded on its device, with its tensors in memory shared with that device.
#pragma once

#include <vector>

#include "api.h"

namespace hiai {

using Shape = std::vector<std::int64_t>;

// A size of -1 is dynamic.
Owned<NnTensorDesc> make_desc(nng_dtype dtype, const Shape& shape);

class Executor {
 public:
  // The compilation must have been built. It may be destroyed after this call.
  Executor(NnCompilation* compilation, std::size_t device_id);

  // These give the tensors as the executor states them, with -1 for a dynamic size.
  [[nodiscard]] std::vector<nng::TensorInfo> inputs() const;
  [[nodiscard]] std::vector<nng::TensorInfo> outputs() const;

  // Refuses inputs that are not the executor's. An output whose size is known only after a run
  // gets `open_output_bytes`. Returns the number of outputs.
  std::size_t allocate(const std::vector<nng::TensorInfo>& wanted, std::size_t open_output_bytes);

  // `index` is into `wanted`.
  void set_input(std::size_t index, const void* data, std::size_t bytes);
  void run();
  nng_tensor output(std::size_t index);

 private:
  struct Slot {
    nng::TensorInfo info;
    Owned<NnTensor> tensor;
    void* data = nullptr;
    std::size_t capacity = 0;
    bool open = false;  // Its shape is asked for after each run.
  };
  static Slot make_slot(const nng::TensorInfo& info, Owned<NnTensor> tensor);

  Owned<NnExecutor> executor_;
  std::size_t device_id_;
  std::vector<Slot> inputs_;  // In the order of `wanted`.
  std::vector<Slot> outputs_;
  std::vector<NnTensor*> input_handles_;  // In the executor's order.
  std::vector<NnTensor*> output_handles_;
};

}  // namespace hiai
