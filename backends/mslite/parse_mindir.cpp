// A .mindir file is a protobuf; the field numbers are those of MindSpore's mind_ir.proto.
#include <algorithm>
#include <array>

#include "formats/protobuf.h"
#include "model_file.h"

namespace mslite {
namespace {

using formats::ProtoMessage;

constexpr std::uint32_t model_graph = 7, model_functions = 8;
constexpr std::uint32_t graph_node = 1, graph_parameter = 3, graph_input = 5, graph_output = 6;
constexpr std::uint32_t node_input = 1, node_output = 2, node_type = 4;
constexpr std::uint32_t value_name = 1, value_tensor = 2, value_attribute = 5;
constexpr std::uint32_t attribute_tensor = 12, attribute_member = 17;
constexpr std::uint32_t tensor_dims = 1, tensor_dtype = 2;

constexpr std::array dtypes{
    NNG_UNSUPPORTED, NNG_FLOAT32, NNG_UINT8,       NNG_INT8,        NNG_UINT16,   NNG_INT16,
    NNG_INT32,       NNG_INT64,   NNG_UNSUPPORTED, NNG_BOOL,        NNG_FLOAT16,  NNG_FLOAT64,
    NNG_UINT32,      NNG_UINT64,  NNG_UNSUPPORTED, NNG_UNSUPPORTED, NNG_BFLOAT16, NNG_FLOAT64};

nng::TensorInfo mindir_info_of(const ProtoMessage& tensor) {
  nng::TensorInfo info{.shape = tensor.integers(tensor_dims), .ranked = !tensor.empty()};
  if (const auto code = tensor.integer(tensor_dtype)) {
    const auto index = static_cast<std::uint64_t>(*code);
    info.dtype = index < dtypes.size() ? dtypes.at(index) : NNG_UNSUPPORTED;
  }
  // A size of -2 stands for any number of axes.
  if (std::any_of(info.shape.begin(), info.shape.end(), [](auto size) { return size < -1; })) {
    info.ranked = false;
    info.shape.clear();
  }
  if (info.shape.size() == 4) info.layout = NNG_NCHW;
  return info;
}

// Newer files write "REF::Conv2D:12", which refers to a table of operators.
std::string type_of(const ProtoMessage& node) {
  std::string_view type = node.text(node_type);
  constexpr std::string_view reference = "REF::";
  if (type.starts_with(reference)) type.remove_prefix(reference.size());
  return std::string(type.substr(0, type.find(':')));
}

// A graph with several outputs returns them as one tuple.
void add_outputs(ModelFile& model, const ProtoMessage& value,
                 const std::map<std::string_view, ProtoMessage>& tuples) {
  std::vector<std::string_view> names{value.text(value_name)};
  if (const auto tuple = tuples.find(names[0]); tuple != tuples.end()) {
    names = tuple->second.texts(node_input);
  }
  std::vector<ProtoMessage> tensors = value.messages(value_tensor);
  // Newer files describe a tuple's members in an attribute instead.
  for (const ProtoMessage& member : value.message(value_attribute).messages(attribute_member)) {
    tensors.push_back(member.message(attribute_tensor));
  }
  if (tensors.size() != names.size()) tensors.assign(names.size(), {});
  for (std::size_t i = 0; i < names.size(); ++i) {
    model.outputs.push_back(mindir_info_of(tensors[i]));
    model.outputs.back().name = names[i];
  }
}

}  // namespace

ModelFile parse_mindir(std::string_view bytes) {
  const ProtoMessage file(bytes);
  const ProtoMessage main = file.message(model_graph);
  std::vector<ProtoMessage> graphs = file.messages(model_functions);
  graphs.push_back(main);

  ModelFile model{.format = FileFormat::mindir};
  std::map<std::string_view, ProtoMessage> tuples;
  for (const ProtoMessage& graph : graphs) {
    for (const ProtoMessage& node : graph.messages(graph_node)) {
      const std::string type = type_of(node);
      if (type == "MakeTuple") tuples[node.text(node_output)] = node;
      if (type != "Constant") ++model.operators[type];
    }
    for (const ProtoMessage& parameter : graph.messages(graph_parameter)) {
      const nng::TensorInfo info = mindir_info_of(parameter);
      if (info.dtype == NNG_FLOAT32) model.weights.add(NNG_FP32, info.shape);
      if (info.dtype == NNG_FLOAT16) model.weights.add(NNG_FP16, info.shape);
      if (info.dtype == NNG_INT8) model.weights.add(NNG_QUANTISED, info.shape);
    }
  }
  for (const ProtoMessage& value : main.messages(graph_input)) {
    model.inputs.push_back(mindir_info_of(value.message(value_tensor)));
    model.inputs.back().name = value.text(value_name);
  }
  for (const ProtoMessage& value : main.messages(graph_output)) add_outputs(model, value, tuples);
  if (model.outputs.empty()) throw formats::Damage("it has no output");
  return model;
}

}  // namespace mslite
