// The tflite backend: all that does not depend on which C API the library has.
#include <cstring>

#include "advice.h"
#include "analysis.h"
#include "engine.h"
#include "layouts.h"
#include "refusals.h"
#include "report.h"
#include "rewrite.h"
#include "schema.h"
#include "signatures.h"
#include "string_tensor.h"

namespace nng::tfl {
namespace {

Kernels kernels_of(const LoadRequest& request) {
  const std::string choice = kKernelsOption.in(request);
  if (choice == "builtin") return Kernels::kBuiltin;
  return choice == "reference" ? Kernels::kReference : Kernels::kXnnpack;
}

constexpr Option kVariables{
    "variables", "reset", "reset|keep",
    "Whether variable tensors start from zero in each inference. In a stream the default is keep"};

// Not among the options that `probe` reports, since `describe` must know them too.
constexpr Option kSignature{"signature", "", "", ""};
constexpr Option kNames{"names", "", "", ""};

void set_layout(TensorInfo& info, nng_layout of_image) {
  info.layout = info.shape.size() == 4 ? of_image : NNG_LAYOUT_UNKNOWN;
}

class Session {
 public:
  static void probe(const Host& host) {
    host.option(kKernelsOption);
    host.option(kVariables);
    for (const Option& option : gpu::options) host.option(option);
    report_runtime(host);
    host.device("cpu", "CPU");
  }

  static void list_adapters(const Host& host) { tfl::list_adapters(host); }

  static void advise(const Host& host, const LoadRequest& request) { tfl::advise(host, request); }

  static void describe(const Host& host, const std::string& path) {
    const ModelFile file(path);
    const Choices choices{host.choice(kSignature.key), host.choice(kNames.key)};
    const Model model = read_model(file.bytes(), choices);
    const std::vector<nng_layout> layouts = image_layouts(model);
    const auto end = [&](std::int32_t tensor, const std::string& name) {
      TensorInfo info = tensor_info(model, tensor);
      info.name = name;
      set_layout(info, layouts[tensor]);
      return info;
    };
    for (std::size_t i = 0; i < model.input_names.size(); ++i)
      host.input(end(model.main().inputs[i], model.input_names[i]));
    for (std::size_t i = 0; i < model.output_names.size(); ++i)
      host.output(end(model.main().outputs[i], model.output_names[i]));
    if (const std::string note = signatures_note(model, choices); !note.empty()) host.note(note);
    for (const Subgraph& graph : model.subgraphs) {
      if (graph.idle) continue;
      for (const Operator& op : graph.operators) host.operator_type(model.codes[op.code].name());
    }
    host.weights(stored_weights(model));
  }

  Session(const Host& host, const LoadRequest& request)
      : host_(host),
        file_(request.path),
        model_(read_model(file_.bytes(), {kSignature.in(request), kNames.in(request)})),
        layouts_(image_layouts(model_)),
        inputs_(request.inputs),
        keeps_variables_(kVariables.in(request) == "keep") {
    EngineRequest wanted{};
    wanted.threads = request.threads;
    wanted.kernels = kernels_of(request);
    wanted.on_gpu = request.device == "gpu" ? &request : nullptr;
    wanted.fp16 =
        request.fp16 && wanted.on_gpu == nullptr && fp16_can_apply(host, model_, wanted.kernels);
    wanted.profile = request.observe == NNG_OBSERVE_OPERATORS;
    require_runnable(model_, wanted.kernels);

    choose_inputs(wanted.on_gpu != nullptr);
    choose_outputs(request.observe == NNG_OBSERVE_TENSORS);
    wanted.outputs = outputs_;
    for (const auto& [output, rows] : texts_) wanted.outputs[output].dtype = NNG_UINT8;
    wanted.late_shapes =
        has_late_shapes(model_) || !texts_.empty() || first_variable_ < inputs_.size();
    wanted.state_marks = model_.state_marks;
    wanted.model = rewrite(file_, model_, ends_, kEngineBindsOutputs);
    explained([&] { engine_ = make_engine(wanted); });
    report_effects(host, model_, wanted, engine_->xnnpack());
    if (const GpuUse* const use = engine_->gpu_use()) report_gpu(host, model_, *use);
  }

  std::size_t init_tensors() {
    explained([&] { engine_->allocate(fed_); });
    return model_.main().outputs.size();
  }

  void set_input(std::size_t index, const void* data, std::size_t bytes) {
    if (bytes != inputs_.at(index).byte_size()) {
      throw Error("the data for " + inputs_[index].name + " has the wrong size");
    }
    if (bytes > 0) std::memcpy(engine_->input(places_[index]), data, bytes);
  }

  void run() {
    if (runs_ == 0 || !keeps_variables_) reset_variables();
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
    if (const auto rows = texts_.find(index); rows != texts_.end()) {
      rows->second = as_text_rows(view);
      view.data = rows->second.data();
    }
    info.shape = std::move(view.shape);
    set_layout(info, layouts_[ends_.outputs[index]]);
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
    } catch (const Unavailable&) {
      throw;
    } catch (const Error& error) {
      throw with_cause(error, model_);
    }
  }

  // No call resets variables, so they become inputs, after the model's own.
  void choose_inputs(bool states_shapes) {
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
      const std::int32_t tensor = model_.main().inputs[i];
      places_.push_back(fed_.size());
      const bool empty = inputs_[i].element_count() == 0;
      if (empty || states_shapes)
        ends_.shapes[tensor].assign(inputs_[i].shape.begin(), inputs_[i].shape.end());
      if (empty) continue;
      ends_.inputs.push_back(tensor);
      fed_.push_back(inputs_[i]);
    }
    first_variable_ = fed_.size();
    for (const std::int32_t tensor : variables(model_)) {
      const auto shape = model_.main().tensors[tensor].shape;
      ends_.inputs.push_back(tensor);
      fed_.emplace_back(tensor_info(model_, tensor)).shape.assign(shape.begin(), shape.end());
    }
  }

  void reset_variables() {
    for (std::size_t i = first_variable_; i < fed_.size(); ++i) {
      const TensorInfo& info = fed_[i];
      const bool shifted = element_size(info.dtype) == 1 && !info.zero_points.empty();
      std::memset(engine_->input(i), shifted ? info.zero_points[0] : 0, info.byte_size());
    }
  }

  // The model's own outputs come first.
  void choose_outputs(bool inner_too) {
    std::map<std::int32_t, std::size_t> position;
    const auto give = [&](std::int32_t tensor) {
      position.emplace(tensor, outputs_.size());
      ends_.outputs.push_back(tensor);
      outputs_.push_back(tensor_info(model_, tensor));
    };
    for (const std::int32_t tensor : model_.main().outputs) give(tensor);
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      outputs_[i].name = model_.output_names[i];
      if (model_.main().tensors[ends_.outputs[i]].type != kStringType) continue;
      outputs_[i].dtype = NNG_INT32;
      texts_[i] = {};
      host_.note("output '" + outputs_[i].name + "' " + formats::kTextRowsNote);
    }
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
  std::vector<nng_layout> layouts_;
  std::vector<TensorInfo> inputs_;
  bool keeps_variables_;
  std::vector<std::size_t> places_;  // Of each in `fed_`, unless it is empty.
  Ends ends_;
  std::vector<TensorInfo> fed_;  // One for each input of `ends_`.
  std::size_t first_variable_ = 0;
  std::vector<TensorInfo> outputs_;                         // One for each output of `ends_`.
  std::map<std::size_t, std::vector<std::int32_t>> texts_;  // By output.
  std::vector<Inner> inner_;
  std::unique_ptr<Engine> engine_;
  std::int32_t runs_ = 0;
};

}  // namespace
}  // namespace nng::tfl

const nng_plugin* nng_plugin_entry() { return nng::make_plugin<nng::tfl::Session>(); }
