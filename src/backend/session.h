#pragma once

#include "backend/host.h"

namespace nngauge {

// What --layout states, by the tensor's name.
using Layouts = std::map<std::string, Layout>;
void state_layout(TensorInfo& tensor, const Layouts& layouts);

// Which model to load, and how.
struct LoadSettings {
  std::string backend;
  std::string model;
  Device device = Device::cpu;
  int threads = 1;
  Precision precision = Precision::fp32;
  std::map<std::string, std::string> options;
  std::vector<std::string> companions;  // Other files that the model reads.
  Layouts layouts;                      // In place of what the backend says of its outputs.
  bool keeps_state = false;             // In the runtime, where only a new load resets it.
};
NNGAUGE_JSON_DECLARE(LoadSettings);

// One model on one backend, in this process. Each method is one call of the plug-in and nothing
// more, so that a stopwatch can go round it. A failure is a UserError with the plug-in's cause.
class Session {
 public:
  // Loads the plug-in, but not yet the model. `work_dir` is an empty folder that outlives this.
  Session(LoadSettings settings, std::vector<Tensor> inputs, std::string work_dir,
          Observer observer = {});
  ~Session();
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  void load();
  void init_tensors();
  void set_inputs() {
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      host_.check(plugin_.set_input(handle_, i, inputs_[i].data.data(), inputs_[i].data.size()));
    }
  }
  void run() { host_.check(plugin_.run(handle_)); }
  void get_outputs() {
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      host_.check(plugin_.get_output(handle_, i, &outputs_[i]));
    }
  }
  void unload();
  [[nodiscard]] bool is_loaded() const { return handle_ != nullptr; }
  // Adds the backend's advice to the remarks. It needs no loaded model.
  void ask_for_advice();

  void infer() {
    set_inputs();
    run();
    get_outputs();
  }

  // Other values of the same types and shapes, set at once.
  void replace_inputs(std::vector<Tensor> inputs);
  // The same for one input, to be set by the next `infer`. Keep the old values until then.
  [[nodiscard]] Bytes exchange_input(std::size_t index, Bytes values) {
    return std::exchange(inputs_.at(index).data, std::move(values));
  }
  [[nodiscard]] const std::vector<Tensor>& inputs() const { return inputs_; }
  // What get_outputs got last; it points into the runtime until the next call.
  [[nodiscard]] std::vector<Tensor> outputs() const;
  [[nodiscard]] std::span<const nng_tensor> raw_outputs() const { return outputs_; }
  [[nodiscard]] const Remarks& remarks() const { return host_.remarks; }

 private:
  void with_request(const std::function<void(const nng_load_request&)>& call) const;

  LoadSettings settings_;
  std::vector<Tensor> inputs_;
  std::string work_dir_;
  nng_observe observe_ = NNG_OBSERVE_NOTHING;
  const nng_plugin& plugin_;
  Host host_;
  nng_session* handle_ = nullptr;
  std::vector<nng_tensor> outputs_;
};

// A tensor that owns its values.
Tensor copy_of(const Tensor& tensor);

}  // namespace nngauge
