#include "nngauge/plugin.hpp"

#include <algorithm>

#include "gpu.h"
#include "observer.h"
#include "operator_names.h"
#include "settings.h"

namespace mnn_backend {
namespace {

// The file has no type or shape for an output: MNN works them out when it prepares a session.
// Where an input is dynamic, a trial size gives the types and ranks.
std::vector<nng::TensorInfo> infer_outputs(const OpenModel& file) {
  std::vector<nng::TensorInfo> outputs;
  outputs.reserve(file.model.outputs.size());
  for (const std::string& name : file.model.outputs) {
    outputs.push_back({.name = name, .ranked = false});
  }
  std::vector<nng::TensorInfo> inputs = file.model.inputs;
  bool dynamic = false;
  for (nng::TensorInfo& input : inputs) {
    for (std::size_t axis = 0; axis < input.shape.size(); ++axis) {
      if (input.shape[axis] >= 0) continue;
      input.shape[axis] = axis == 0 ? 1 : 64;
      dynamic = true;
    }
  }
  MNN::ScheduleConfig config;
  config.numThread = 1;
  const auto session = file.model.obstacle ? nullptr : SessionEngine::make(file, config, {});
  if (!session) return outputs;
  try {
    session->prepare(inputs);
  } catch (const nng::Error&) {
    return outputs;  // Loading gives the cause, if it holds for the real shapes too.
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    outputs[i] = session->output_info(i);
    if (dynamic) std::fill(outputs[i].shape.begin(), outputs[i].shape.end(), -1);
  }
  return outputs;
}

class Session {
 public:
  static void probe(const nng::Host& host) {
    report_options(host);
    require_declared_release();
    host.runtime("MNN", MNN::getVersion());
    host.device("cpu", "CPU");
  }

  static void list_adapters(const nng::Host& host) { mnn_backend::list_adapters(host); }

  static void advise(const nng::Host& host, const nng::LoadRequest& request) {
    mnn_backend::advise(host, request);
  }

  static void describe(const nng::Host& host, const std::string& path) {
    const OpenModel file = open_model(path);
    const Model& model = file.model;
    for (const nng::TensorInfo& input : model.inputs) host.input(input);
    for (const nng::TensorInfo& output : infer_outputs(file)) host.output(output);
    for (const auto& [type, count] : model.operator_counts) {
      host.operator_type(operator_name(type), count);
    }
    host.weights(model.weights);
    if (model.weight_file) host.companion_file(*model.weight_file);
    if (model.obstacle) host.note(*model.obstacle);
  }

  Session(const nng::Host& host, const nng::LoadRequest& request)
      : inputs_(request.inputs),
        file_(open_model(request.path)),
        engine_(start_engine(file_, host, request, backend_config_,
                             observe(request.observe, host, file_.model, runs_))),
        flipped_(1 + file_.model.outputs.size()) {}

  std::size_t init_tensors() {
    engine_->prepare(inputs_);
    return file_.model.outputs.size();
  }

  void set_input(std::size_t index, const void* data, std::size_t bytes) {
    const nng::TensorInfo& info = inputs_.at(index);
    if (info.dtype != file_.model.inputs.at(index).dtype || bytes != info.byte_size()) {
      throw nng::Error("the data for input '" + info.name + "' does not fit its type and shape");
    }
    if (is_shifted(file_.model.inputs[index].name, info.dtype)) {
      flip_int8(data, bytes, flipped_.back());
      data = flipped_.back().data();
    }
    if (bytes > 0) engine_->set_input(index, data, bytes);
  }

  void run() {
    engine_->run();
    ++runs_;
  }

  nng_tensor get_output(std::size_t index) {
    nng_tensor output = engine_->output(index);
    if (is_shifted(file_.model.outputs.at(index), output.dtype)) {
      flip_int8(output.data, output.bytes, flipped_[index]);
      output.data = flipped_[index].data();
    }
    return output;
  }

 private:
  [[nodiscard]] bool is_shifted(const std::string& name, nng_dtype dtype) const {
    return kShiftsInt8 && (dtype == NNG_INT8 || dtype == NNG_UINT8) &&
           file_.model.int8_ends.shifted.contains(name);
  }
  std::vector<nng::TensorInfo> inputs_;
  std::int32_t runs_ = 0;
  MNN::BackendConfig backend_config_;
  OpenModel file_;
  std::unique_ptr<Engine> engine_;
  std::vector<std::vector<unsigned char>> flipped_;  // One for each output, and last the inputs'.
};

}  // namespace
}  // namespace mnn_backend

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<mnn_backend::Session>(); }
