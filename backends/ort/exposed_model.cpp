#include "exposed_model.h"

#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>
#include <set>

#include "read_file.h"

namespace nng::ort {
namespace {

// Field numbers of onnx.proto.
constexpr protozero::pbf_tag_type model_graph = 7, graph_node = 1, graph_output = 12,
                                  node_output = 2, node_name = 3, node_type = 4, value_name = 1;

std::vector<protozero::data_view> fields(protozero::data_view message,
                                         protozero::pbf_tag_type number) {
  std::vector<protozero::data_view> found;
  protozero::pbf_reader reader(message);
  while (reader.next(number, protozero::pbf_wire_type::length_delimited)) {
    found.push_back(reader.get_view());
  }
  return found;
}

std::string first_text(protozero::data_view message, protozero::pbf_tag_type number) {
  const auto found = fields(message, number);
  return found.empty() ? std::string() : found.front().to_string();
}

void add_outputs(protozero::data_view node, std::vector<NodeOutput>& outputs) {
  const std::string type = first_text(node, node_type);
  if (type == "Constant") return;
  std::string name = first_text(node, node_name);
  if (name.empty()) name = first_text(node, node_output);
  for (const protozero::data_view tensor : fields(node, node_output)) {
    if (!tensor.empty()) outputs.push_back({name, type, tensor.to_string()});
  }
}

}  // namespace

ExposedModel expose_node_outputs(const std::string& path) {
  ExposedModel model{read_file(path)};
  std::set<std::string> listed;
  try {
    for (const protozero::data_view graph : fields(model.bytes, model_graph)) {
      for (const auto node : fields(graph, graph_node)) add_outputs(node, model.node_outputs);
      for (const auto output : fields(graph, graph_output)) {
        listed.insert(first_text(output, value_name));
        ++model.real_output_count;
      }
    }
  } catch (const protozero::exception&) {
    throw Error("the file is not an ONNX model, or is cut short");
  }
  // Protobuf merges a second `graph` into the first. ONNX Runtime infers the outputs' types.
  std::string addition;
  for (const NodeOutput& output : model.node_outputs) {
    if (!listed.insert(output.tensor).second) continue;
    std::string value;
    protozero::pbf_writer(value).add_string(value_name, output.tensor);
    protozero::pbf_writer(addition).add_message(graph_output, value);
  }
  protozero::pbf_writer(model.bytes).add_message(model_graph, addition);
  return model;
}

}  // namespace nng::ort
