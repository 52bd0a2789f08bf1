// A model file inside MNN's Interpreter, with at most one session.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "api.h"
#include "model.h"

namespace mnn_backend {

class Network {
 public:
  explicit Network(const std::string& path);

  [[nodiscard]] const Model& model() const { return model_; }

  // Returns the backend that MNN really chose.
  MNNForwardType create_session(const MNN::ScheduleConfig& config, bool observed);
  // Applies a whole shape to each of the model's inputs, and allocates.
  void resize(const std::vector<nng::TensorInfo>& shapes);

  // In the model's order, after `resize`. They may be packed, or lie on a device.
  [[nodiscard]] const std::vector<MNN::Tensor*>& inputs() const { return inputs_; }
  [[nodiscard]] const std::vector<MNN::Tensor*>& outputs() const { return outputs_; }

  void run() const;
  void run(const MNN::TensorCallBackWithInfo& before, const MNN::TensorCallBackWithInfo& after) const;

 private:
  std::unique_ptr<MNN::Interpreter, void (*)(MNN::Interpreter*)> interpreter_;
  Model model_;
  MNN::Session* session_ = nullptr;  // The interpreter owns it.
  std::vector<MNN::Tensor*> inputs_;
  std::vector<MNN::Tensor*> outputs_;
};

nng::TensorInfo info_of(const std::string& name, const MNN::Tensor& tensor);

// A dense tensor in main memory, like `tensor` in all else. With no `data`, it has its own.
using HostTensor = std::unique_ptr<MNN::Tensor, void (*)(MNN::Tensor*)>;
HostTensor host_tensor(const MNN::Tensor& tensor, const void* data = nullptr);

}  // namespace mnn_backend
