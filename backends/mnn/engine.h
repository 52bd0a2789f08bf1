// MNN has two ways to run a model. A Session allocates once and is the leaner. A Module also runs
// branches, loops, and operators whose output shape depends on values.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "api.h"
#include "model.h"
#include "tensors.h"

namespace mnn_backend {

using Interpreter = std::unique_ptr<MNN::Interpreter, void (*)(MNN::Interpreter*)>;

// Throws nng::Unavailable where api.h declares another release than the library is.
void require_declared_release();

// A file that MNN has verified.
struct OpenModel {
  std::string path;
  Interpreter interpreter;
  Model model;
};
OpenModel open_model(const std::string& path);

constexpr const char* kUsualCauses =
    "an input's shape does not suit the model (see --shape), or this build of MNN lacks an "
    "operator (see --verbose)";

// Called around each operator. Both are empty where nothing is observed.
struct Callbacks {
  MNN::TensorCallBackWithInfo before;
  MNN::TensorCallBackWithInfo after;
};

// Inputs and outputs are dense, and counted in the model's order.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  virtual void prepare(const std::vector<nng::TensorInfo>& inputs) = 0;
  virtual void set_input(std::size_t index, const void* data, std::size_t bytes) = 0;
  virtual void run() = 0;
  virtual nng_tensor output(std::size_t index) = 0;
  // Later runs call none.
  virtual void stop_callbacks() = 0;
  // To the interpreter's cache file, after `prepare`. A Module has none.
  virtual void save_shaders() {}
};

class SessionEngine final : public Engine {
 public:
  // Null where only a Module can run the model. Borrows `file` and the config's backendConfig.
  static std::unique_ptr<SessionEngine> make(const OpenModel& file,
                                             const MNN::ScheduleConfig& config,
                                             Callbacks callbacks);
  SessionEngine(const OpenModel& file, MNN::Session* session, Callbacks callbacks);

  // Gives the backend that MNN really chose.
  [[nodiscard]] MNNForwardType backend() const { return backend_; }
  // Call this after `prepare`.
  [[nodiscard]] const nng::TensorInfo& output_info(std::size_t i) const {
    return outputs_.at(i).info;
  }

  void prepare(const std::vector<nng::TensorInfo>& inputs) override;
  void set_input(std::size_t index, const void* data, std::size_t bytes) override;
  void run() override;
  nng_tensor output(std::size_t index) override;
  void stop_callbacks() override { callbacks_ = {}; }
  void save_shaders() override { interpreter_.updateCacheFile(session_); }

 private:
  struct Output {
    MNN::Tensor* tensor;
    nng::TensorInfo info;
    HostTensor copy;
  };

  const Model& model_;
  MNN::Interpreter& interpreter_;
  MNN::Session* session_;  // The interpreter owns it.
  Callbacks callbacks_;
  MNNForwardType backend_;
  std::vector<MNN::Tensor*> inputs_;
  std::vector<Output> outputs_;
};

// Borrows `file.model` and the config's backendConfig.
std::unique_ptr<Engine> make_module_engine(const OpenModel& file, const MNN::ScheduleConfig& config,
                                           Callbacks callbacks);

}  // namespace mnn_backend
