#include "observer.h"

namespace mnn_backend {
namespace {

using Tensors = std::vector<MNN::Tensor*>;

// The outputs get the names that the file gives them. An operator that MNN added, such as a Raster,
// has none there.
std::vector<nng::TensorInfo> infos_of(const Model& model, const MNN::OperatorInfo& op,
                                      const Tensors& outputs) {
  const auto known = model.tensor_names.find(op.name());
  const bool named = known != model.tensor_names.end() && known->second.size() == outputs.size();
  std::vector<nng::TensorInfo> infos;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const std::string made_up = i == 0 ? op.name() : op.name() + ":" + std::to_string(i);
    infos.push_back(info_of(named ? known->second[i] : made_up, *outputs[i]));
  }
  return infos;
}

Callbacks time_operators(const nng::Host& host, const Model& model, const std::int32_t& run) {
  const auto start_ns = std::make_shared<std::int64_t>();
  const auto before = [=](const Tensors&, const MNN::OperatorInfo*) {
    *start_ns = host.now_ns();
    return true;
  };
  const auto after = [=, &model, &run](const Tensors& outputs, const MNN::OperatorInfo* op) {
    // Devices other than the CPU return before their work is done.
    for (MNN::Tensor* tensor : outputs) tensor->wait(MNN::Tensor::MAP_TENSOR_READ, true);
    const std::int64_t duration_ns = host.now_ns() - *start_ns;
    const std::vector<nng::TensorInfo> infos = infos_of(model, *op, outputs);
    std::vector<nng_tensor> shapes(infos.size());
    for (std::size_t i = 0; i < infos.size(); ++i) shapes[i] = infos[i].view();
    const std::string type = type_of(*op);
    host.operator_time({.name = op->name().c_str(),
                        .type = type.c_str(),
                        .device = is_on_cpu(outputs) ? "cpu" : nullptr,
                        .run = run,
                        .start_ns = *start_ns,
                        .duration_ns = duration_ns,
                        .output_count = shapes.size(),
                        .outputs = shapes.data()});
    return true;
  };
  return {before, after};
}

Callbacks show_tensors(const nng::Host& host, const Model& model) {
  const auto after = [host, &model](const Tensors& outputs, const MNN::OperatorInfo* op) {
    const std::vector<nng::TensorInfo> infos = infos_of(model, *op, outputs);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      // If MNN knows a quantised tensor's scale, the tensor has the type float and is copied as
      // floats. For one of type int8 only the next operator knows the scale, so its raw values
      // would mislead.
      if (infos[i].dtype == NNG_INT8 || infos[i].byte_size() == 0) continue;
      const HostTensor copy = host_tensor(*outputs[i]);
      if (!outputs[i]->copyToHostTensor(copy.get())) continue;
      host.inner_tensor(op->name(), type_of(*op), infos[i].view(copy->host<void>()));
    }
    return true;
  };
  return {[](const Tensors&, const MNN::OperatorInfo*) { return true; }, after};
}

}  // namespace

// MNN appends the type of a quantised output: "Convolution [ DT_INT8 ] ".
std::string type_of(const MNN::OperatorInfo& op) {
  return op.type().substr(0, op.type().find(' '));
}

// No call tells, but a tensor of another device has no memory on the host.
bool is_on_cpu(const std::vector<MNN::Tensor*>& outputs) {
  return !outputs.empty() && outputs[0]->host<void>() != nullptr;
}

Callbacks observe(nng_observe what, const nng::Host& host, const Model& model,
                  const std::int32_t& run) {
  if (what == NNG_OBSERVE_OPERATORS) return time_operators(host, model, run);
  return what == NNG_OBSERVE_TENSORS ? show_tensors(host, model) : Callbacks{};
}

}  // namespace mnn_backend
