#include "refusals.h"

#include <set>

#include "analysis.h"
#include "schema.h"

namespace nng::tfl {
namespace {

bool only_xnnpack_has(const std::string& custom) {
  return custom == "Convolution2DTransposeBias" || custom == "MaxPoolingWithArgmax2D" ||
         custom == "MaxUnpooling2D";
}

bool every_build_has(const std::string& custom) {
  return custom == "TFLite_Detection_PostProcess" || custom == "Mfcc" ||
         custom == "AudioSpectrogram" || custom == "NumericVerify";
}

std::string cure_for(const std::string& custom) {
  if (custom == "edgetpu-custom-op") return "use the model from before the Edge TPU compiler";
  if (custom.starts_with("Flex")) return "convert the model without SELECT_TF_OPS";
  return "convert the model with builtin operators only";
}

// This happens in a model whose weights were stripped. TFLite would compute on uninitialised
// memory.
void require_values(const Model& model) {
  const Subgraph& graph = model.main();
  std::set<std::int32_t> filled(graph.inputs.begin(), graph.inputs.end());
  for (const Operator& op : graph.operators) filled.insert(op.outputs.begin(), op.outputs.end());
  const auto has_values = [&](std::int32_t index) {
    if (index < 0 || filled.contains(index)) return true;
    const Tensor& tensor = graph.tensors[index];
    const bool empty = std::find(tensor.shape.begin(), tensor.shape.end(), 0) != tensor.shape.end();
    return tensor.stored || tensor.variable || empty;
  };
  for (std::size_t i = 0; i < graph.outputs.size(); ++i) {
    if (has_values(graph.outputs[i])) continue;
    throw Error("no operator writes the output '" + model.output_names[i] +
                "': the converter lost it, or its weights; convert the model again");
  }
  for (const Operator& op : graph.operators) {
    const auto missing = std::find_if_not(op.inputs.begin(), op.inputs.end(), has_values);
    if (missing == op.inputs.end()) continue;
    throw Error("the model has no weights for " + tensor_info(model, *missing).name +
                "; convert it again with its weights");
  }
}

void require_numbers(const Model& model, std::int32_t tensor, const std::string& name) {
  if (tensor_info(model, tensor).dtype != NNG_UNSUPPORTED) return;
  throw Error(name + " holds strings or another type that nngauge cannot pass; " +
              "convert the model with plain numbers there");
}

}  // namespace

void require_runnable(const Model& model, Kernels kernels) {
  const Subgraph& graph = model.main();
  if (graph.outputs.empty()) throw Error("the model has no output; convert it again");
  for (std::size_t i = 0; i < graph.inputs.size(); ++i)
    require_numbers(model, graph.inputs[i], model.input_names[i]);
  for (std::size_t i = 0; i < graph.outputs.size(); ++i) {
    if (graph.tensors[graph.outputs[i]].type != kStringType)
      require_numbers(model, graph.outputs[i], model.output_names[i]);
  }
  require_values(model);
  for (const std::string& custom : custom_operators(model)) {
    if (kernels == Kernels::kXnnpack || !only_xnnpack_has(custom)) continue;
    throw Error("only XNNPACK has the custom operator " + custom +
                "; leave out --option tflite.kernels");
  }
}

Error with_cause(const Error& error, const Model& model) {
  std::vector<std::string> missing = custom_operators(model);
  std::erase_if(missing, [](const std::string& custom) {
    return every_build_has(custom) || only_xnnpack_has(custom);
  });
  if (missing.empty()) return error;
  std::string names = missing[0];
  for (std::size_t i = 1; i < missing.size(); ++i) names += ", " + missing[i];
  return Error{
      "the model needs the custom operator" + std::string(missing.size() > 1 ? "s " : " ") + names +
      ", which TFLite does not come with; " + cure_for(missing[0]) + " (" + error.what() + ")"};
}

}  // namespace nng::tfl
