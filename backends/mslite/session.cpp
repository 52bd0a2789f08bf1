// The part of the mslite backend that is the same on a desktop and on a phone.
#include <fp16.h>

#include <algorithm>
#include <cstring>

#include "advice.h"
#include "effects.h"
#include "engine.h"

namespace mslite {
namespace {

std::int64_t nanoseconds(Trace::Clock::duration duration) {
  return std::chrono::duration_cast<std::chrono::nanoseconds>(duration).count();
}

class Session {
 public:
  static void probe(const nng::Host& host) { probe_engine(host); }

  static void advise(const nng::Host& host, const nng::LoadRequest& request) {
    mslite::advise(host, request);
  }

  static void describe(const nng::Host& host, const std::string& path) {
    const ModelFile file = read_model_file(path);
    for (const nng::TensorInfo& input : file.inputs) host.input(input);
    for (const nng::TensorInfo& output : file.outputs) host.output(output);
    for (const auto& [type, count] : file.operators) host.operator_type(type, count);
    host.weights(file.weights);
  }

  Session(const nng::Host& host, nng::LoadRequest request)
      : host_(host), request_(std::move(request)) {
    ModelFile file = read_model_file(request_.path);
    engine_ = build_engine(host_, request_, file);
    outputs_ = std::move(file.outputs);
    depthwise_ = std::move(file.depthwise_convolutions);
    for (nng::TensorInfo& output : outputs_) output.ranked = true;
  }

  std::size_t init_tensors() {
    inputs_ = engine_->inputs();
    if (inputs_.size() != request_.inputs.size() || engine_->output_count() != outputs_.size()) {
      throw nng::Error("MindSpore Lite gives other inputs or outputs than the file declares");
    }
    const auto same_shape = [](const auto& a, const auto& b) { return a.shape == b.shape; };
    if (!std::equal(inputs_.begin(), inputs_.end(), request_.inputs.begin(), same_shape)) {
      engine_->resize(request_.inputs);
      inputs_ = engine_->inputs();
    }
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const nng::TensorInfo& wanted = request_.inputs[i];
      if (!same_shape(inputs_[i], wanted) || (inputs_[i].dtype != wanted.dtype && !is_widened(i))) {
        throw nng::Error("MindSpore Lite wants another type or shape for the input '" +
                         wanted.name + "' than the file declares");
      }
      input_data(i);
    }
    return outputs_.size();
  }

  // The input is copied, because the runtime may compute in place and an NPU reads only its own
  // memory.
  void set_input(std::size_t index, const void* data, std::size_t bytes) {
    if (bytes != request_.inputs.at(index).byte_size()) {
      throw nng::Error("the data for '" + request_.inputs[index].name + "' has the wrong size");
    }
    if (is_widened(index)) {
      const auto* halves = static_cast<const std::uint16_t*>(data);
      std::transform(halves, halves + bytes / 2, static_cast<float*>(input_data(index)),
                     fp16_ieee_to_fp32_value);
    } else if (bytes > 0) {
      std::memcpy(input_data(index), data, bytes);
    }
  }

  void run() {
    const bool first = runs_ == 0;
    const bool traced =
        request_.observe != NNG_OBSERVE_NOTHING || (first && request_.device != "cpu");
    Trace trace{.with_data = request_.observe == NNG_OBSERVE_TENSORS};
    engine_->predict(traced ? &trace : nullptr);
    if (first) report_effects(host_, request_, trace, engine_->is_on_kirin());
    for (const Trace::Kernel& kernel : trace.kernels) {
      if (request_.observe == NNG_OBSERVE_OPERATORS) report_time(kernel);
      if (request_.observe == NNG_OBSERVE_TENSORS) report_tensors(kernel);
    }
    ++runs_;
  }

  nng_tensor get_output(std::size_t index) {
    nng::TensorInfo& output = outputs_.at(index);
    const void* data = engine_->read_output(index, output);
    if (data == nullptr && output.byte_size() > 0) {
      throw nng::Error("MindSpore Lite gave no data for the output '" + output.name + "'");
    }
    return output.view(data);
  }

 private:
  // Without fp16 kernels, the runtime turns a model's float16 tensors into float32 ones.
  [[nodiscard]] bool is_widened(std::size_t index) const {
    return request_.inputs[index].dtype == NNG_FLOAT16 && inputs_[index].dtype == NNG_FLOAT32;
  }

  void* input_data(std::size_t index) {
    void* data = engine_->input_data(index);
    const nng::TensorInfo& input = request_.inputs[index];
    if (data == nullptr && input.byte_size() > 0) {
      throw nng::Error("MindSpore Lite could not allocate the input '" + input.name + "'");
    }
    return data;
  }

  void report_time(const Trace::Kernel& kernel) const {
    std::vector<nng_tensor> shapes;
    shapes.reserve(kernel.outputs.size());
    for (const Trace::Output& output : kernel.outputs) shapes.push_back(output.info.view());
    const bool delegated = kernel.is_delegated();
    const std::string type = kernel.type + (depthwise_.contains(kernel.name) ? " (depthwise)" : "");
    host_.operator_time({.name = delegated ? "NNRT subgraph" : kernel.name.c_str(),
                         .type = delegated ? "NNRT" : type.c_str(),
                         .device = delegated || request_.device == "cpu" ? nullptr : "cpu",
                         .run = runs_,
                         .start_ns = nanoseconds(kernel.start.time_since_epoch()),
                         .duration_ns = nanoseconds(kernel.end - kernel.start),
                         .output_count = shapes.size(),
                         .outputs = shapes.data()});
  }

  void report_tensors(const Trace::Kernel& kernel) const {
    for (const Trace::Output& output : kernel.outputs) {
      if (output.data.empty()) continue;
      host_.inner_tensor(kernel.name, kernel.type, output.info.view(output.data.data()));
    }
  }

  nng::Host host_;
  nng::LoadRequest request_;
  std::unique_ptr<Engine> engine_;
  std::vector<nng::TensorInfo> inputs_;  // As the runtime has them.
  std::vector<nng::TensorInfo> outputs_;
  std::set<std::string> depthwise_;
  std::int32_t runs_ = 0;
};

}  // namespace
}  // namespace mslite

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<mslite::Session>(); }
