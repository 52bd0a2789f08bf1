// The tflite backend: all that does not depend on which C API the library has.
#include <cstring>

#include "advice.h"
#include "analysis.h"
#include "engine.h"
#include "refusals.h"
#include "report.h"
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

  static void advise(const Host& host, const LoadRequest& request) { tfl::advise(host, request); }

  static void describe(const Host& host, const std::string& path) {
    const ModelFile file(path);
    const Model model = read_model(file.bytes());
    for (const std::int32_t input : model.main().inputs) host.input(tensor_info(model, input));
    for (const std::int32_t output : model.main().outputs) host.output(tensor_info(model, output));
    for (const Subgraph& graph : model.subgraphs) {
      for (const Operator& op : graph.operators) host.operator_type(model.codes[op.code].name());
    }
    host.weights(stored_weights(model));
  }

  Session(const Host& host, const LoadRequest& request)
      : host_(host),
        file_(request.path),
        model_(read_model(file_.bytes())),
        inputs_(request.inputs) {
    EngineRequest wanted{};
    wanted.threads = request.threads;
    wanted.kernels = kernels_of(request);
    wanted.fp16 = request.fp16 && fp16_can_apply(host, model_, wanted.kernels);
    wanted.profile = request.observe == NNG_OBSERVE_OPERATORS;
    require_runnable(model_, wanted.kernels);

    choose_outputs(request.observe == NNG_OBSERVE_TENSORS);
    wanted.outputs = outputs_;
    wanted.late_shapes = has_late_shapes(model_);
    wanted.model = rewrite(file_, model_, given_, kEngineBindsOutputs);
    explained([&] { engine_ = make_engine(wanted); });
    report_effects(host, model_, wanted, engine_->xnnpack());
  }

  std::size_t init_tensors() {
    explained([&] { engine_->allocate(inputs_); });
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
    if (!events.empty()) report_operators(host_, model_, inputs_, events, runs_);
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

  // The model's own outputs come first.
  void choose_outputs(bool inner_too) {
    std::map<std::int32_t, std::size_t> position;
    const auto give = [&](std::int32_t tensor) {
      position.emplace(tensor, given_.size());
      given_.push_back(tensor);
      outputs_.push_back(tensor_info(model_, tensor));
    };
    for (const std::int32_t tensor : model_.main().outputs) give(tensor);
    if (!inner_too) return;
    const std::vector<Origin> origin = origins(model_);
    for (const Operator& op : model_.main().operators) {
      for (const std::int32_t tensor : op.outputs) {
        // A dequantised weight is not a layer's result, and XNNPACK needs it to stay internal.
        if (origin[tensor] == Origin::kConstant) continue;
        if (tensor_info(model_, tensor).dtype == NNG_UNSUPPORTED) continue;
        if (!position.contains(tensor)) give(tensor);
        inner_.push_back({&op, position[tensor]});
      }
    }
  }

  Host host_;
  ModelFile file_;
  Model model_;
  std::vector<TensorInfo> inputs_;
  std::vector<std::int32_t> given_;
  std::vector<TensorInfo> outputs_;  // One for each of `given_`.
  std::vector<Inner> inner_;
  std::unique_ptr<Engine> engine_;
  std::int32_t runs_ = 0;
};

}  // namespace
}  // namespace nng::tfl

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<nng::tfl::Session>(); }
