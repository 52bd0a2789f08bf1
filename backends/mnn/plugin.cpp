#include "nngauge/plugin.hpp"

#include <algorithm>

#include "network.h"
#include "operator_names.h"
#include "settings.h"

namespace mnn_backend {
namespace {

using Tensors = std::vector<MNN::Tensor*>;

// The file has no type or shape for an output: MNN works them out when it prepares a session.
// Where an input is dynamic, a trial size gives the types and ranks.
std::vector<nng::TensorInfo> infer_outputs(Network& network) {
  std::vector<nng::TensorInfo> outputs;
  for (const std::string& name : network.model().outputs) {
    outputs.push_back({.name = name, .ranked = false});
  }
  std::vector<nng::TensorInfo> inputs = network.model().inputs;
  bool dynamic = false;
  for (nng::TensorInfo& input : inputs) {
    for (std::size_t axis = 0; axis < input.shape.size(); ++axis) {
      if (input.shape[axis] >= 0) continue;
      input.shape[axis] = axis == 0 ? 1 : 64;
      dynamic = true;
    }
  }
  try {
    MNN::ScheduleConfig config;
    config.numThread = 1;
    network.create_session(config, false);
    network.resize(inputs);
  } catch (const nng::Error&) {
    return outputs;  // Loading gives the cause, if it holds for the real shapes too.
  }
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    outputs[i] = info_of(outputs[i].name, *network.outputs()[i]);
    if (dynamic) std::fill(outputs[i].shape.begin(), outputs[i].shape.end(), -1);
  }
  return outputs;
}

// MNN appends the type of a quantised output: "Convolution [ DT_INT8 ] ".
std::string type_of(const MNN::OperatorInfo& op) { return op.type().substr(0, op.type().find(' ')); }

class Session {
 public:
  static void probe(const nng::Host& host) {
    report_options(host);
    host.runtime("MNN", MNN::getVersion());
    host.device("cpu", "CPU");
  }

  static void describe(const nng::Host& host, const std::string& path) {
    Network network(path);
    const Model& model = network.model();
    for (const nng::TensorInfo& input : model.inputs) host.input(input);
    for (const nng::TensorInfo& output : infer_outputs(network)) host.output(output);
    for (const auto& [type, count] : model.operator_counts) {
      host.operator_type(operator_name(type), count);
    }
    host.weights(model.weights);
    if (model.weight_file) host.companion_file(*model.weight_file);
    if (model.obstacle) host.note(*model.obstacle);
  }

  Session(const nng::Host& host, const nng::LoadRequest& request)
      : host_(host),
        request_(request),
        network_(request.path),
        on_cpu_(start_session(network_, host, request, backend_config_)) {}

  std::size_t init_tensors() {
    network_.resize(request_.inputs);
    for (std::size_t i = 0; i < network_.outputs().size(); ++i) {
      const MNN::Tensor& tensor = *network_.outputs()[i];
      outputs_.push_back({info_of(network_.model().outputs[i], tensor), host_tensor(tensor)});
    }
    return outputs_.size();
  }

  void set_input(std::size_t index, const void* data, std::size_t bytes) {
    const nng::TensorInfo& info = request_.inputs.at(index);
    MNN::Tensor& tensor = *network_.inputs().at(index);
    if (bytes != info.byte_size()) throw nng::Error("an input's data does not fit its shape");
    if (bytes > 0 && !tensor.copyFromHostTensor(host_tensor(tensor, data).get())) {
      throw nng::Error("MNN could not take input '" + info.name + "'");
    }
  }

  void run() {
    if (request_.observe == NNG_OBSERVE_NOTHING) {
      network_.run();
    } else {
      run_observed();
    }
    wait_for(network_.outputs());
    ++runs_;
  }

  nng_tensor get_output(std::size_t index) {
    const Output& output = outputs_.at(index);
    if (output.info.element_count() > 0 &&
        !network_.outputs()[index]->copyToHostTensor(output.copy.get())) {
      throw nng::Error("MNN could not give output '" + output.info.name + "'");
    }
    return output.info.view(output.copy->host<void>());
  }

 private:
  struct Output {
    nng::TensorInfo info;
    HostTensor copy;
  };

  // Other devices return before their work is done.
  void wait_for(const Tensors& tensors) const {
    if (on_cpu_) return;
    for (MNN::Tensor* tensor : tensors) tensor->wait(MNN::Tensor::MAP_TENSOR_READ, true);
  }

  void run_observed() const {
    std::int64_t start_ns = 0;
    const auto before = [&](const Tensors&, const MNN::OperatorInfo*) {
      start_ns = host_.now_ns();
      return true;
    };
    const auto after = [&](const Tensors& outputs, const MNN::OperatorInfo* op) {
      wait_for(outputs);
      if (request_.observe == NNG_OBSERVE_OPERATORS) {
        report_time(*op, outputs, start_ns, host_.now_ns() - start_ns);
      } else {
        report_tensors(*op, outputs);
      }
      return true;
    };
    network_.run(before, after);
  }

  // With the file's names, except where MNN made the operator up, as it does a Raster.
  [[nodiscard]] std::vector<nng::TensorInfo> infos_of(const MNN::OperatorInfo& op,
                                                      const Tensors& outputs) const {
    const auto& names = network_.model().tensor_names;
    const auto known = names.find(op.name());
    const bool named = known != names.end() && known->second.size() == outputs.size();
    std::vector<nng::TensorInfo> infos;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const std::string made_up = i == 0 ? op.name() : op.name() + ":" + std::to_string(i);
      infos.push_back(info_of(named ? known->second[i] : made_up, *outputs[i]));
    }
    return infos;
  }

  void report_time(const MNN::OperatorInfo& op, const Tensors& outputs, std::int64_t start_ns,
                   std::int64_t duration_ns) const {
    const std::vector<nng::TensorInfo> infos = infos_of(op, outputs);
    std::vector<nng_tensor> shapes(infos.size());
    for (std::size_t i = 0; i < infos.size(); ++i) shapes[i] = infos[i].view();
    const std::string type = type_of(op);
    host_.operator_time({.name = op.name().c_str(),
                         .type = type.c_str(),
                         .run = runs_,
                         .start_ns = start_ns,
                         .duration_ns = duration_ns,
                         .output_count = shapes.size(),
                         .outputs = shapes.data()});
  }

  void report_tensors(const MNN::OperatorInfo& op, const Tensors& outputs) const {
    const std::vector<nng::TensorInfo> infos = infos_of(op, outputs);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      const HostTensor copy = host_tensor(*outputs[i]);
      if (infos[i].byte_size() == 0 || !outputs[i]->copyToHostTensor(copy.get())) continue;
      host_.inner_tensor(op.name(), type_of(op), infos[i].view(copy->host<void>()));
    }
  }

  nng::Host host_;
  nng::LoadRequest request_;
  MNN::BackendConfig backend_config_;  // The session keeps a pointer to it.
  Network network_;
  bool on_cpu_;
  std::vector<Output> outputs_;
  std::int32_t runs_ = 0;
};

}  // namespace
}  // namespace mnn_backend

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<mnn_backend::Session>(); }
