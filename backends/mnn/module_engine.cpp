#include <cstring>

#include "engine.h"

namespace mnn_backend {
namespace {

namespace express = MNN::Express;
using express::Executor;
using express::ExecutorScope;
using express::VARP;

// Every call into a Module goes to the executor of the innermost ExecutorScope.
class ModuleEngine final : public Engine {
 public:
  ModuleEngine(const OpenModel& file, const MNN::ScheduleConfig& config, Callbacks callbacks)
      : model_(file.model),
        executor_(Executor::newExecutor(config.type, *config.backendConfig, config.numThread)) {
    if (!executor_) throw nng::Error("MNN could not start its backend");
    const ExecutorScope scope(executor_);
    const std::shared_ptr<Executor::RuntimeManager> runtime(
        Executor::RuntimeManager::createRuntimeManager(config), Executor::RuntimeManager::destroy);
    runtime->setMode(callbacks.after ? MNN::Interpreter::Session_Debug
                                     : MNN::Interpreter::Session_Release);
    executor_->setCallBack(std::move(callbacks.before), std::move(callbacks.after));
    std::vector<std::string> names(model_.inputs.size());
    for (std::size_t i = 0; i < names.size(); ++i) names[i] = model_.inputs[i].name;
    module_.reset(
        express::Module::load(names, model_.outputs, file.path.c_str(), runtime, nullptr));
    if (!module_) throw nng::Error("MNN could not load the model; --verbose shows its reason");
  }

  ~ModuleEngine() override {
    const ExecutorScope scope(executor_);
    outputs_.clear();
    inputs_.clear();
    module_.reset();
  }

  void prepare(const std::vector<nng::TensorInfo>& inputs) override {
    const ExecutorScope scope(executor_);
    for (std::size_t i = 0; i < model_.inputs.size(); ++i) {
      const auto order = model_.input_orders[i] == Order::kNhwc ? express::NHWC : express::NCHW;
      inputs_.push_back(express::_Input(shape_for(inputs.at(i)), order, type_for(inputs[i])));
    }
  }

  void set_input(std::size_t index, const void* data, std::size_t bytes) override {
    const ExecutorScope scope(executor_);
    void* const target = inputs_.at(index)->writeMap<void>();
    if (target == nullptr) throw nng::Error("there is not enough memory for an input");
    std::memcpy(target, data, bytes);
  }

  void run() override {
    const ExecutorScope scope(executor_);
    outputs_.clear();
    std::vector<VARP> inputs = inputs_;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (model_.input_orders[i] != Order::kPacked) continue;
      inputs[i] = express::_Convert(inputs[i], express::NC4HW4);
    }
    const std::vector<VARP> results = module_->onForward(inputs);
    if (results.size() != model_.outputs.size()) throw failure();
    for (std::size_t i = 0; i < results.size(); ++i) read(model_.outputs[i], results[i]);
  }

  nng_tensor output(std::size_t index) override {
    return outputs_.at(index).info.view(outputs_[index].data);
  }

  void stop_callbacks() override { executor_->setCallBack({}, {}); }

 private:
  struct Output {
    nng::TensorInfo info;
    VARP owner;
    const void* data;
  };

  static nng::Error failure() {
    return nng::Error(std::string("MNN could not run the model: ") + kUsualCauses);
  }

  // Reading the outputs is part of the run, since MNN may put off computing a variable until it is
  // read.
  void read(const std::string& name, const VARP& result) {
    if (result.get() == nullptr || result->getInfo() == nullptr) throw failure();
    const MNN::Tensor& tensor = *result->getTensor();
    const bool channels_last = tensor.getDimensionType() == MNN::Tensor::TENSORFLOW;
    const VARP plain = express::_Convert(result, channels_last ? express::NHWC : express::NCHW);
    const Output& output =
        outputs_.emplace_back(Output{info_of(name, tensor), plain, plain->readMap<void>()});
    if (output.data == nullptr && output.info.element_count() > 0) throw failure();
  }

  const Model& model_;
  std::shared_ptr<Executor> executor_;
  std::unique_ptr<express::Module, void (*)(express::Module*)> module_{nullptr,
                                                                       express::Module::destroy};
  std::vector<VARP> inputs_;
  std::vector<Output> outputs_;
};

}  // namespace

std::unique_ptr<Engine> make_module_engine(const OpenModel& file, const MNN::ScheduleConfig& config,
                                           Callbacks callbacks) {
  return std::make_unique<ModuleEngine>(file, config, std::move(callbacks));
}

}  // namespace mnn_backend
