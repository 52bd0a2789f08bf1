#include "exposed_model.h"

#include <protozero/pbf_writer.hpp>
#include <set>

#include "formats/mapped_file.h"
#include "formats/onnx.h"
#include "formats/protobuf.h"
#include "nngauge/values.hpp"

namespace nng::ort {
namespace {

namespace onnx = formats::onnx;
using formats::ProtoMessage;

void add_outputs(const ProtoMessage& node, std::vector<NodeOutput>& outputs) {
  const std::string type(node.text(onnx::node::op_type));
  if (type == "Constant") return;
  std::string name(node.text(onnx::node::name));
  if (name.empty()) name = node.first_text(onnx::node::output);
  for (const std::string_view tensor : node.texts(onnx::node::output)) {
    if (!tensor.empty()) outputs.push_back({name, type, std::string(tensor)});
  }
}

}  // namespace

ExposedModel expose_node_outputs(const std::string& path) {
  const formats::MappedFile file(path.c_str());
  ExposedModel model;
  std::set<std::string> listed;
  try {
    for (const ProtoMessage& graph : ProtoMessage(file.bytes()).messages(onnx::model::graph)) {
      for (const auto& node : graph.messages(onnx::graph::node))
        add_outputs(node, model.node_outputs);
      for (const auto& stored : graph.messages(onnx::graph::initializer)) {
        for (const auto& entry : stored.messages(onnx::tensor::external_data)) {
          if (entry.text(onnx::entry::key) == "location")
            model.data_files.emplace(entry.text(onnx::entry::value));
        }
      }
      for (const auto& output : graph.messages(onnx::graph::output)) {
        listed.emplace(output.text(onnx::value_info::name));
        ++model.real_output_count;
      }
    }
  } catch (const formats::Damage&) {
    throw Error("the file is not an ONNX model, or is cut short");
  }
  // Protobuf merges a second `graph` into the first, so the new outputs can simply be appended.
  // ONNX Runtime infers their types.
  std::string outputs;
  for (const NodeOutput& output : model.node_outputs) {
    if (!listed.insert(output.tensor).second) continue;
    std::string value;
    protozero::pbf_writer(value).add_string(onnx::value_info::name, output.tensor);
    protozero::pbf_writer(outputs).add_message(onnx::graph::output, value);
  }
  std::string addition;
  protozero::pbf_writer(addition).add_message(onnx::model::graph, outputs);
  model.bytes.reserve(file.bytes().size() + addition.size());
  model.bytes.append(file.bytes()).append(addition);
  return model;
}

}  // namespace nng::ort
