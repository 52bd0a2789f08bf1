// A .mindir file is a protobuf; the field numbers are those of MindSpore's mind_ir.proto.
#include <algorithm>
#include <array>
#include <protozero/pbf_reader.hpp>

#include "model_file.h"

namespace mslite {
namespace {

using protozero::pbf_reader;
using protozero::pbf_wire_type;

constexpr int model_graph = 7, model_functions = 8;
constexpr int graph_node = 1, graph_parameter = 3, graph_input = 5, graph_output = 6;
constexpr int node_input = 1, node_output = 2, node_type = 4;
constexpr int value_name = 1, value_tensor = 2, value_attribute = 5;
constexpr int attribute_tensor = 12, attribute_member = 17;
constexpr int tensor_dims = 1, tensor_dtype = 2;

constexpr std::array dtypes{
    NNG_UNSUPPORTED, NNG_FLOAT32, NNG_UINT8,       NNG_INT8,        NNG_UINT16,   NNG_INT16,
    NNG_INT32,       NNG_INT64,   NNG_UNSUPPORTED, NNG_BOOL,        NNG_FLOAT16,  NNG_FLOAT64,
    NNG_UINT32,      NNG_UINT64,  NNG_UNSUPPORTED, NNG_UNSUPPORTED, NNG_BFLOAT16, NNG_FLOAT64};

[[noreturn]] void fail_as_damaged() {
  throw nng::Error("the file is truncated or damaged; copy or export the model again");
}

// Every occurrence of a field that holds text or a message.
std::vector<std::string_view> all(std::string_view message, int field) {
  std::vector<std::string_view> found;
  pbf_reader reader(message.data(), message.size());
  while (reader.next(field, pbf_wire_type::length_delimited)) {
    const protozero::data_view view = reader.get_view();
    found.emplace_back(view.data(), view.size());
  }
  return found;
}

std::string_view last(std::string_view message, int field) {
  const std::vector<std::string_view> found = all(message, field);
  return found.empty() ? std::string_view() : found.back();
}

nng::TensorInfo info_of(std::string_view tensor) {
  nng::TensorInfo info{.ranked = !tensor.empty()};
  pbf_reader reader(tensor.data(), tensor.size());
  while (reader.next()) {
    if (reader.tag_and_type() == protozero::tag_and_type(tensor_dims, pbf_wire_type::varint)) {
      info.shape.push_back(reader.get_int64());
    } else if (reader.tag_and_type() ==
               protozero::tag_and_type(tensor_dtype, pbf_wire_type::varint)) {
      const std::uint32_t code = reader.get_uint32();
      info.dtype = code < dtypes.size() ? dtypes[code] : NNG_UNSUPPORTED;
    } else {
      reader.skip();
    }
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
std::string type_of(std::string_view node) {
  std::string_view type = last(node, node_type);
  constexpr std::string_view reference = "REF::";
  if (type.starts_with(reference)) type.remove_prefix(reference.size());
  return std::string(type.substr(0, type.find(':')));
}

// A graph with several outputs returns them as one tuple.
void add_outputs(ModelFile& model, std::string_view value,
                 const std::map<std::string_view, std::string_view>& tuples) {
  std::vector<std::string_view> names{last(value, value_name)};
  if (const auto tuple = tuples.find(names[0]); tuple != tuples.end()) {
    names = all(tuple->second, node_input);
  }
  std::vector<std::string_view> tensors = all(value, value_tensor);
  // Newer files describe a tuple's members in an attribute instead.
  for (const std::string_view member : all(last(value, value_attribute), attribute_member)) {
    tensors.push_back(last(member, attribute_tensor));
  }
  if (tensors.size() != names.size()) tensors.assign(names.size(), {});
  for (std::size_t i = 0; i < names.size(); ++i) {
    model.outputs.push_back(info_of(tensors[i]));
    model.outputs.back().name = names[i];
  }
}

ModelFile parse(std::string_view bytes) {
  const std::string_view main = last(bytes, model_graph);
  std::vector<std::string_view> graphs = all(bytes, model_functions);
  graphs.push_back(main);

  ModelFile model{.format = FileFormat::mindir};
  std::map<std::string_view, std::string_view> tuples;
  for (const std::string_view graph : graphs) {
    for (const std::string_view node : all(graph, graph_node)) {
      const std::string type = type_of(node);
      if (type == "MakeTuple") tuples[last(node, node_output)] = node;
      if (type != "Constant") ++model.operators[type];
    }
    for (const std::string_view parameter : all(graph, graph_parameter)) {
      const nng_dtype dtype = info_of(parameter).dtype;
      if (dtype == NNG_FLOAT16) model.weights = std::max(model.weights, NNG_FP16);
      if (dtype == NNG_INT8) model.weights = NNG_QUANTISED;
    }
  }
  for (const std::string_view value : all(main, graph_input)) {
    model.inputs.push_back(info_of(last(value, value_tensor)));
    model.inputs.back().name = last(value, value_name);
  }
  for (const std::string_view value : all(main, graph_output)) add_outputs(model, value, tuples);
  if (model.outputs.empty()) fail_as_damaged();
  return model;
}

}  // namespace

ModelFile parse_mindir(std::string_view bytes) {
  try {
    return parse(bytes);
  } catch (const protozero::exception&) {
    fail_as_damaged();
  }
}

}  // namespace mslite
