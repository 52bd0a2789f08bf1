// The tflite backend: all that does not depend on which C API the library has.
#include <cstring>

#include "analysis.h"
#include "engine.h"
#include "refusals.h"
#include "rewrite.h"

namespace nng::tfl {
namespace {

Kernels kernels_of(const LoadRequest& request) {
  const std::string choice = kKernelsOption.in(request);
  if (choice == "builtin") return Kernels::kBuiltin;
  return choice == "reference" ? Kernels::kReference : Kernels::kXnnpack;
}

class Session {
 public:
  static void probe(const Host& host) {
    host.option(kKernelsOption);
    report_runtime(host);
    host.device("cpu", "CPU");
  }

  static void describe(const Host& host, const std::string& path) {
    const ModelFile file(path);
    const Model model = read_model(file.bytes());
    for (const std::int32_t input : model.main().inputs) host.input(tensor_info(model, input));
    for (const std::int32_t output : model.main().outputs) host.output(tensor_info(model, output));
    for (const Subgraph& graph : model.subgraphs) {
      for (const Operator& op : graph.operators) host.operator_type(model.codes[op.code].name());
    }
    host.weights(stored_precision(model));
  }

  Session(const Host& host, const LoadRequest& request)
      : host_(host),
        file_(request.path),
        model_(read_model(file_.bytes())),
        origins_(origins(model_)),
        inputs_(request.inputs) {
    EngineRequest wanted{};
    wanted.threads = request.threads;
    wanted.kernels = kernels_of(request);
    wanted.fp16 = request.fp16 && can_use_fp16(wanted.kernels);
    wanted.profile = request.observe == NNG_OBSERVE_OPERATORS;
    require_runnable(model_, wanted.kernels);
    report_settings(wanted);

    choose_outputs(request.observe == NNG_OBSERVE_TENSORS);
    wanted.inputs = inputs_;
    wanted.outputs = outputs_;
    wanted.late_shapes = std::count(origins_.begin(), origins_.end(), Origin::kLate) > 0;
    wanted.model = rewrite(file_, model_, given_);
    explained([&] { engine_ = make_engine(host, std::move(wanted)); });
  }

  std::size_t init_tensors() {
    explained([&] { engine_->allocate(); });
    return model_.main().outputs.size();
  }

  void set_input(std::size_t index, const void* data, std::size_t bytes) {
    if (bytes != inputs_.at(index).byte_size()) {
      throw Error("the data for " + inputs_[index].name + " has the wrong size");
    }
    if (bytes > 0) std::memcpy(engine_->input(index), data, bytes);
  }

  void run() {
    std::vector<Event> events;
    explained([&] { events = engine_->run(); });
    report_operators(events);
    for (const Inner& inner : inner_) {
      host_.inner_tensor(operator_name(model_, *inner.op), model_.codes[inner.op->code].name(),
                         get_output(inner.output));
    }
    ++runs_;
  }

  nng_tensor get_output(std::size_t index) {
    TensorInfo& info = outputs_.at(index);
    OutputView view = engine_->output(index);
    info.shape = std::move(view.shape);
    info.layout = layout_of(info.shape.size());
    return info.view(view.data);
  }

 private:
  struct Inner {
    const Operator* op;
    std::size_t output;  // Into `outputs_`.
  };

  template <class Call>
  void explained(const Call& call) const {
    try {
      call();
    } catch (const Error& error) {
      throw with_cause(error, model_);
    }
  }

  [[nodiscard]] bool can_use_fp16(Kernels kernels) const {
    if (kernels != Kernels::kXnnpack) {
      host_.note("fp16 has no effect: only XNNPACK computes in it");
      return false;
    }
    const bool floats = computes_in_float(model_, origins_);
    if (!floats) host_.note("fp16 has no effect: no operator of this model computes in float32");
    return floats;
  }

  void report_settings(const EngineRequest& wanted) const {
    host_.effect("device", "cpu");
    host_.effect("kernels", kernels_name(wanted.kernels));
    host_.effect("threads",
                 std::to_string(wanted.kernels == Kernels::kReference ? 1 : wanted.threads));
    // XNNPACK's and ruy's workers flush by themselves, and Eigen's inherit it from this thread.
    host_.effect("denormals", "flushed");
    if (model_.signature_count > 1) {
      host_.note("the model has " + std::to_string(model_.signature_count) +
                 " signatures; its first subgraph ran");
    }
    if (keeps_state(model_)) {
      host_.note("the model keeps variables from run to run, so its outputs may change");
    }
    if (!wanted.profile) return;
    host_.note(wanted.kernels == Kernels::kXnnpack
                   ? "XNNPACK times its own kernels, which have no layer names; for those, add "
                     "--option tflite.kernels=builtin"
                   : "these are the times of TFLite's " + kernels_name(wanted.kernels) +
                         " kernels, which are slower than the XNNPACK ones that apps run");
  }

  // The model's own outputs come first.
  void choose_outputs(bool inner_too) {
    std::map<std::int32_t, std::size_t> position;
    const auto give = [&](std::int32_t tensor) {
      const bool first = position.emplace(tensor, given_.size()).second;
      const bool bindable = first && origins_[tensor] == Origin::kPlanned;
      given_.push_back({tensor, kEngineBindsOutputs && !bindable});
      outputs_.push_back(tensor_info(model_, tensor));
    };
    for (const std::int32_t tensor : model_.main().outputs) give(tensor);
    if (!inner_too) return;
    for (const Operator& op : model_.main().operators) {
      for (const std::int32_t tensor : op.outputs) {
        // A weight behind DEQUANTIZE is no layer's result, and XNNPACK must keep it to itself.
        if (origins_[tensor] == Origin::kConstant) continue;
        if (tensor_info(model_, tensor).dtype == NNG_UNSUPPORTED) continue;
        if (!position.contains(tensor)) give(tensor);
        inner_.push_back({&op, position[tensor]});
      }
    }
  }

  // The shapes in the file hold for the input shapes in the file, where nothing comes late.
  [[nodiscard]] std::vector<TensorInfo> known_outputs(const Operator& op) const {
    const Subgraph& graph = model_.main();
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const auto stored = graph.tensors[graph.inputs[i]].shape;
      const auto& real = inputs_[i].shape;
      if (!std::equal(stored.begin(), stored.end(), real.begin(), real.end())) return {};
    }
    std::vector<TensorInfo> known;
    for (const std::int32_t index : op.outputs) {
      const auto shape = graph.tensors[index].shape;
      if (origins_[index] == Origin::kLate || shape.empty()) return {};
      known.push_back(tensor_info(model_, index));
      known.back().shape.assign(shape.begin(), shape.end());
    }
    return known;
  }

  void report_operators(const std::vector<Event>& events) const {
    const std::vector<Operator>& operators = model_.main().operators;
    int unnamed = 0;
    for (const Event& event : events) {
      const bool in_file = static_cast<std::size_t>(event.node) < operators.size();
      // A delegate's time is that of its kernels, and an added copy is not the model's.
      if (!in_file && (event.tag.ends_with("Delegate") || event.tag == "BITCAST")) continue;
      std::string name;
      std::vector<TensorInfo> outputs;
      if (in_file) {
        name = operator_name(model_, operators[event.node]);
        outputs = known_outputs(operators[event.node]);
      } else {
        name = event.tag + " #" + std::to_string(++unnamed);
      }
      std::vector<nng_tensor> views;
      views.reserve(outputs.size());
      for (const TensorInfo& output : outputs) views.push_back(output.view());
      host_.operator_time({0, name.c_str(), event.tag.c_str(), nullptr, runs_, event.start_ns,
                           event.duration_ns, views.size(), views.data()});
    }
  }

  Host host_;
  ModelFile file_;
  Model model_;
  std::vector<Origin> origins_;
  std::vector<TensorInfo> inputs_;
  std::vector<WantedOutput> given_;
  std::vector<TensorInfo> outputs_;  // One for each of `given_`.
  std::vector<Inner> inner_;
  std::unique_ptr<Engine> engine_;
  std::int32_t runs_ = 0;
};

}  // namespace
}  // namespace nng::tfl

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<nng::tfl::Session>(); }
