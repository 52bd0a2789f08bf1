#include "report.h"

#include "processor.h"
#include "schema.h"

namespace nng::tfl {
namespace {

// Whether an operator whose type passes `wanted` computes float32 values from the inputs.
template <class Wanted>
bool computes_floats(const Model& model, const Wanted& wanted) {
  const Subgraph& graph = model.main();
  const std::vector<Origin> origin = origins(model);
  return std::any_of(graph.operators.begin(), graph.operators.end(), [&](const Operator& op) {
    return !op.outputs.empty() && origin[op.outputs[0]] != Origin::kConstant &&
           dtype_of(graph.tensors[op.outputs[0]].type) == NNG_FLOAT32 &&
           wanted(model.codes[op.code].name());
  });
}

// No call says which operators XNNPACK runs, but it is known to run float convolutions.
std::string fp16_effect(const Host& host, const Model& model, Xnnpack xnnpack) {
  if (xnnpack == Xnnpack::kUnknown) {
    host.note("fp16 has no effect: XNNPACK could not be asked for it");
    return "fp32";
  }
  if (fp16_support() == Fp16Support::kByConversion) {
    host.note("on x86, XNNPACK mostly converts fp16 to fp32 and back, so expect no gain in speed");
  }
  if (xnnpack == Xnnpack::kWhole) return "fp16";
  host.note("any operator that XNNPACK does not take stays in fp32");
  const auto convolves = [](const std::string& type) { return type.ends_with("CONV_2D"); };
  return computes_floats(model, convolves) ? "fp16" : "unknown";
}

bool has_stored_shapes(const Subgraph& graph, const std::vector<TensorInfo>& inputs) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto stored = graph.tensors[graph.inputs[i]].shape;
    const auto& real = inputs[i].shape;
    if (!std::equal(stored.begin(), stored.end(), real.begin(), real.end())) return false;
  }
  return true;
}

// Gives the output shapes that the file states, or nothing where a run may change them. The caller
// has checked that the inputs had the file's shapes.
std::vector<TensorInfo> stored_outputs(const Model& model, const std::vector<Origin>& origin,
                                       const Operator& op) {
  std::vector<TensorInfo> outputs;
  for (const std::int32_t index : op.outputs) {
    const auto shape = model.main().tensors[index].shape;
    if (origin[index] == Origin::kLate || shape.empty()) return {};
    outputs.push_back(tensor_info(model, index));
    outputs.back().shape.assign(shape.begin(), shape.end());
  }
  return outputs;
}

// Whether the output has the input's height and width, as after a convolution with a stride of 1.
bool keeps_size(const Tensor& input, const Tensor& output) {
  return input.shape.size() == 4 && output.shape.size() == 4 && input.shape[1] == output.shape[1] &&
         input.shape[2] == output.shape[2];
}

// XNNPACK runs a pointwise convolution with the kernel of a fully connected layer. For each such
// kernel, in order, this says whether it is a convolution. It is empty if the kernels cannot be
// matched to the model's operators.
std::vector<bool> which_are_convolutions(const Model& model, std::size_t kernels) {
  const Subgraph& graph = model.main();
  std::vector<bool> convolves;
  for (const Operator& op : graph.operators) {
    const std::string type = model.codes[op.code].name();
    if (type == "FULLY_CONNECTED" || type == "BATCH_MATMUL") convolves.push_back(false);
    if (type != "CONV_2D" || op.inputs.size() < 2 || op.inputs[1] < 0 || op.outputs.empty())
      continue;
    const auto filter = graph.tensors[op.inputs[1]].shape;
    if (filter.size() == 4 && filter[1] == 1 && filter[2] == 1 && op.inputs[0] >= 0 &&
        keeps_size(graph.tensors[op.inputs[0]], graph.tensors[op.outputs[0]])) {
      convolves.push_back(true);
    }
  }
  if (std::find(convolves.begin(), convolves.end(), false) == convolves.end()) {
    convolves.assign(kernels, true);
  }
  if (convolves.size() != kernels) convolves.clear();
  return convolves;
}

bool is_dense_kernel(const Event& event) { return event.tag.starts_with("Fully Connected"); }

void say_whose_times(const Host& host, const std::vector<Event>& events) {
  if (std::none_of(events.begin(), events.end(), [](const Event& e) { return e.node < 0; })) {
    host.note(
        "these are the times of TFLite's builtin kernels, not of XNNPACK's, which are faster");
    return;
  }
  const bool has_builtin = std::string_view(kKernelsOption.choices).find("builtin") != SIZE_MAX;
  host.note(std::string("XNNPACK times its own kernels, which have no layer names") +
            (has_builtin ? "; for those, add --option tflite.kernels=builtin" : ""));
}

}  // namespace

bool fp16_can_apply(const Host& host, const Model& model, Kernels kernels) {
  std::string obstacle;
  if (kernels != Kernels::kXnnpack) {
    obstacle = "only XNNPACK computes in it";
  } else if (fp16_support() == Fp16Support::kNone) {
    obstacle = "XNNPACK has no fp16 kernels for this processor";
  } else if (!computes_floats(model,
                              [](const std::string& type) { return type != "DEQUANTIZE"; })) {
    obstacle = "no operator of this model computes in float32";
  }
  if (!obstacle.empty()) host.note("fp16 has no effect: " + obstacle);
  return obstacle.empty();
}

void report_effects(const Host& host, const Model& model, const EngineRequest& request,
                    Xnnpack xnnpack) {
  host.effect("device", "cpu");
  host.effect("threads",
              std::to_string(request.kernels == Kernels::kReference ? 1 : request.threads));
  host.effect("precision", request.fp16 ? fp16_effect(host, model, xnnpack) : "fp32");
  // XNNPACK's and ruy's threads flush denormals themselves, and Eigen's inherit that mode from this
  // one.
  host.effect("denormals", "flushed");
  if (xnnpack == Xnnpack::kUnknown) {
    host.effect("xnnpack", "unknown");
    host.note("XNNPACK could not be applied, so the library chose its own kernels");
  } else {
    host.effect("xnnpack", xnnpack == Xnnpack::kOff ? "off" : "on");
    host.effect("kernels", kernels_name(request.kernels));
  }
  if (xnnpack == Xnnpack::kWhole || xnnpack == Xnnpack::kNotWhole) {
    host.effect("builtin_fallback", xnnpack == Xnnpack::kWhole ? "no" : "yes");
  }

  if (!variables(model).empty()) {
    host.note(
        "its variable tensors start from zero in each inference, or in each stream; an app must "
        "reset them then");
  }
  if (keeps_state(model)) {
    host.note("the model keeps variables from run to run, so its outputs may change");
  }
}

void report_gpu(const Host& host, const Model& model, const GpuUse& use) {
  const std::vector<Operator>& operators = model.main().operators;
  const std::vector<Origin> origin = origins(model);
  gpu::Placement placement{.on_gpu = use.elsewhere};
  for (std::size_t i = 0; i < operators.size(); ++i) {
    const Operator& op = operators[i];
    // Weights are dequantised once.
    if (!op.outputs.empty() && origin[op.outputs[0]] == Origin::kConstant) continue;
    placement.add(model.codes[op.code].name(), use.operators.contains(static_cast<int>(i)));
  }
  gpu::report(host, use.adapter, placement);
  if (use.fp16 && !placement.is_all_cpu()) host.effect("precision", "fp16");
  use.cache->report(host);
}

void report_operators(const Host& host, const Model& model, const std::vector<TensorInfo>& inputs,
                      const std::vector<Event>& events, std::int32_t run) {
  if (run == 0) say_whose_times(host, events);
  const std::vector<Operator>& operators = model.main().operators;
  const std::vector<Origin> origin = origins(model);
  const bool shapes_hold = has_stored_shapes(model.main(), inputs);
  const auto dense_kernels =
      static_cast<std::size_t>(std::count_if(events.begin(), events.end(), is_dense_kernel));
  const std::vector<bool> convolves = which_are_convolutions(model, dense_kernels);
  if (run == 0 && convolves.size() != dense_kernels) {
    host.note("XNNPACK's Fully Connected kernels may include this model's 1x1 convolutions");
  }
  std::size_t dense = 0;
  int unnamed = 0;
  for (const Event& event : events) {
    const bool in_file = static_cast<std::size_t>(event.node) < operators.size();
    // A delegate's time is already counted in its kernels. A copy that `rewrite` added is not part
    // of the model.
    if (!in_file && (event.tag.ends_with("Delegate") || event.tag == "BITCAST")) continue;
    const bool pointwise = is_dense_kernel(event) && dense < convolves.size() && convolves[dense];
    dense += is_dense_kernel(event) ? 1 : 0;
    const std::string type = pointwise ? "Convolution (1x1) as " + event.tag : event.tag;
    const std::string name =
        in_file ? operator_name(model, operators[event.node])
                : type.substr(0, type.find(" (")) + " #" + std::to_string(++unnamed);
    std::vector<TensorInfo> outputs;
    if (in_file && shapes_hold) outputs = stored_outputs(model, origin, operators[event.node]);
    std::vector<nng_tensor> views;
    views.reserve(outputs.size());
    for (const TensorInfo& output : outputs) views.push_back(output.view());
    host.operator_time({0, name.c_str(), type.c_str(), nullptr, run, event.start_ns,
                        event.duration_ns, views.size(), views.data()});
  }
}

}  // namespace nng::tfl
