#include "graph/onnx.h"

#include <algorithm>

#include "base/error.h"
#include "formats/onnx.h"
#include "graph/onnx_external.h"
#include "tensor/files/pb.h"

namespace nngauge {
namespace {

using namespace formats::onnx;
using formats::ProtoMessage;
namespace fs = std::filesystem;

// Protobuf's own parser stops at about this depth, so no runtime loads more.
constexpr int max_nesting = 32;

// Calls `read` with the model, and turns damage into a message.
template <class Read>
auto read_model(const Bytes& file, const fs::path& path, const Read& read) {
  if (file.empty()) fail("{}: the file is empty; export or copy the model again", path.string());
  try {
    const ProtoMessage whole(file.text());
    if (whole.has(model::graph) && whole.integer(model::ir_version)) {
      if (whole.has(model::opset_import) || whole.integer(model::ir_version) < 3) {
        return read(whole);
      }
      fail(
          "{}: the ONNX model names no operator set, so it may be cut short; export or copy it "
          "again",
          path.string());
    }
  } catch (const formats::Damage&) {
    // Every writer puts the IR version first, so a file that starts with its tag was once ONNX.
    if (file.text().front() == '\x08') {
      fail("{}: the ONNX model is cut short or damaged; export or copy it again", path.string());
    }
  }
  fail("{}: this is not an ONNX model; check its format and its extension", path.string());
}

TensorInfo value_info(const ProtoMessage& value) {
  const ProtoMessage stated = value.message(value_info::type).message(type::tensor_type);
  TensorInfo info;
  info.name = value.text(value_info::name);
  info.dtype = onnx_dtype(stated.integer(tensor_type::elem_type));
  info.ranked = stated.has(tensor_type::shape);
  for (const ProtoMessage& dim : stated.message(tensor_type::shape).messages(shape::dim)) {
    info.shape.push_back(std::max(dim.integer(shape::dim_value).value_or(-1), dynamic_size));
  }
  if (info.shape.size() == 4) info.layout = Layout::nchw;
  return info;
}

// Some exporters call every open size "?" or "None", which tells none from another.
void add_size_names(const ProtoMessage& value, ModelInfo& info) {
  const ProtoMessage stated = value.message(value_info::type).message(type::tensor_type);
  std::vector<std::string> names;
  for (const ProtoMessage& dim : stated.message(tensor_type::shape).messages(shape::dim)) {
    const std::string_view name = dim.text(shape::dim_param);
    names.emplace_back(name == "?" || name == "None" || name == "-1" ? "" : name);
  }
  if (std::count(names.begin(), names.end(), "") < std::ssize(names))
    info.size_names[std::string(value.text(value_info::name))] = std::move(names);
}

std::vector<ProtoMessage> initializers(const ProtoMessage& body) {
  std::vector<ProtoMessage> tensors = body.messages(graph::initializer);
  for (const ProtoMessage& sparse : body.messages(graph::sparse_initializer)) {
    tensors.push_back(sparse.message(sparse_tensor::values));
  }
  return tensors;
}

std::set<std::string> initializer_names(const ProtoMessage& body) {
  std::set<std::string> names;
  for (const ProtoMessage& stored : initializers(body)) names.emplace(stored.text(tensor::name));
  return names;
}

std::vector<ProtoMessage> subgraphs(const ProtoMessage& op) {
  std::vector<ProtoMessage> bodies;
  for (const ProtoMessage& setting : op.messages(node::attribute)) {
    if (setting.has(attribute::graph)) bodies.push_back(setting.message(attribute::graph));
    for (const ProtoMessage& body : setting.messages(attribute::graphs)) bodies.push_back(body);
  }
  return bodies;
}

// The nodes and stored tensors of a graph, and of all the graphs inside it.
struct Contents {
  std::vector<ProtoMessage> nodes;
  std::vector<ProtoMessage> tensors;
  std::map<std::string_view, ProtoMessage> by_name;

  void add_tensor(std::string_view name, const ProtoMessage& stored) {
    by_name.emplace(name, stored);
    tensors.push_back(stored);
  }

  void add_graph(const ProtoMessage& body, int depth, const fs::path& path) {
    if (depth > max_nesting) {
      fail("{}: its subgraphs are nested more than {} deep", path.string(), max_nesting);
    }
    for (const ProtoMessage& stored : initializers(body))
      add_tensor(stored.text(tensor::name), stored);
    for (const ProtoMessage& op : body.messages(graph::node)) {
      nodes.push_back(op);
      const std::string_view output = op.first_text(node::output);
      for (const ProtoMessage& setting : op.messages(node::attribute)) {
        if (setting.has(attribute::tensor)) add_tensor(output, setting.message(attribute::tensor));
      }
      for (const ProtoMessage& inner : subgraphs(op)) add_graph(inner, depth + 1, path);
    }
  }
};

// Scales, limits and the like have only a few values, and say nothing about the weights.
bool is_half_weight(const ProtoMessage& stored) {
  const DType dtype = onnx_dtype(stored.integer(tensor::data_type));
  if (dtype != DType::float16 && dtype != DType::bfloat16) return false;
  double count = 1;
  for (const std::int64_t size : stored.integers(tensor::dims)) count *= static_cast<double>(size);
  return count >= 16;
}

bool computes_in_integers(std::string_view op_type) {
  constexpr std::array prefixes{"QLinear",
                                "QGemm",
                                "QAttention",
                                "ConvInteger",
                                "MatMulInteger",
                                "MatMulNBits",
                                "MatMulBnb4",
                                "DynamicQuantizeMatMul",
                                "DynamicQuantizeLSTM",
                                "GatherBlockQuantized"};
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](const char* prefix) { return op_type.starts_with(prefix); });
}

Storage weight_precision(const Contents& contents) {
  std::set<std::string_view> quantised;
  for (const ProtoMessage& op : contents.nodes) {
    const std::string_view op_type = op.text(node::op_type);
    if (computes_in_integers(op_type)) return Storage::int8;
    if (op_type == "QuantizeLinear") quantised.insert(op.first_text(node::output));
    if (op_type != "DequantizeLinear") continue;
    // A DequantizeLinear that only unpacks an 8-bit input of the model loses no precision.
    const std::string_view source = op.first_text(node::input);
    if (quantised.contains(source) || contents.by_name.contains(source)) {
      return Storage::int8;
    }
  }
  const bool half = std::any_of(contents.tensors.begin(), contents.tensors.end(), is_half_weight);
  return half ? Storage::fp16 : Storage::fp32;
}

// Those that a node reads. Floats that the graph itself quantises count as int8.
void count_weights(const Contents& contents, ModelInfo& info) {
  std::map<std::string_view, Storage> read;
  for (const ProtoMessage& op : contents.nodes) {
    const std::string_view op_type = op.text(node::op_type);
    for (const std::string_view name : op.texts(node::input)) {
      const auto stored = contents.by_name.find(name);
      if (stored == contents.by_name.end()) continue;
      const DType dtype = onnx_dtype(stored->second.integer(tensor::data_type));
      const bool packed =
          dtype == DType::int8 || dtype == DType::uint8 || dtype == DType::unsupported;
      if (op_type == "QuantizeLinear" || (packed && info.weights == Storage::int8)) {
        read[name] = Storage::int8;
      } else if (is_float(dtype)) {
        read.emplace(name, element_size(dtype) == 2 ? Storage::fp16 : Storage::fp32);
      }
    }
  }
  for (const auto& [name, storage] : read) {
    const auto sizes = contents.by_name.at(name).integers(tensor::dims);
    std::uint64_t values = 1;
    for (const std::int64_t size : sizes) values *= static_cast<std::uint64_t>(size);
    if (sizes.size() >= 2) info.count_weights(storage, values);
  }
}

bool is_random(std::string_view op_type) {
  return op_type.starts_with("Random") || op_type == "Bernoulli" || op_type == "Multinomial";
}

OnnxNode read_node(const ProtoMessage& op) {
  OnnxNode read{std::string(op.text(node::name)), std::string(op.text(node::op_type)), {}, {}};
  if (read.name.empty()) read.name = op.first_text(node::output);
  for (const std::string_view name : op.texts(node::input)) read.inputs.emplace_back(name);
  for (const std::string_view name : op.texts(node::output)) read.outputs.emplace_back(name);
  return read;
}

}  // namespace

ModelInfo describe_onnx(const Bytes& file, const fs::path& path) {
  return read_model(file, path, [&](const ProtoMessage& whole) {
    const ProtoMessage body = whole.message(model::graph);
    const std::set<std::string> stored = initializer_names(body);
    ModelInfo info;
    std::size_t stored_inputs = 0;
    for (const ProtoMessage& value : body.messages(graph::input)) {
      TensorInfo input = value_info(value);
      if (stored.contains(input.name)) {
        ++stored_inputs;
      } else {
        info.inputs.push_back(std::move(input));
        add_size_names(value, info);
      }
    }
    std::set<std::string> listed;
    for (const ProtoMessage& value : body.messages(graph::output)) {
      TensorInfo output = value_info(value);
      // A graph may list an output twice.
      if (listed.insert(output.name).second) info.outputs.push_back(std::move(output));
    }
    if (info.outputs.empty()) fail("{}: the ONNX model has no outputs", path.string());

    Contents contents;
    contents.add_graph(body, 0, path);
    for (const ProtoMessage& op : contents.nodes)
      ++info.operators[std::string(op.text(node::op_type))];
    info.weights = weight_precision(contents);
    count_weights(contents, info);
    info.companion_files = external_files(contents.tensors, path);
    // Before IR version 4 all weights had to be listed as inputs, and they still count as
    // constants.
    if (stored_inputs > 0 && whole.integer(model::ir_version) >= 4) {
      info.notes.emplace_back(fmt::format(
          "{} of its weights are also listed as graph inputs, so ONNX Runtime cannot fold or "
          "repack them; the model may run much faster with them removed from graph.input, as "
          "`nngauge convert --to onnx` does",
          stored_inputs));
    }
    return info;
  });
}

OnnxGraph read_onnx_graph(const Bytes& file, const fs::path& path) {
  return read_model(file, path, [](const ProtoMessage& whole) {
    const ProtoMessage body = whole.message(model::graph);
    OnnxGraph read{{}, initializer_names(body)};
    const auto is_constant = [&](const std::string& name) {
      return name.empty() || read.constants.contains(name);
    };
    for (const ProtoMessage& op : body.messages(graph::node)) {
      const OnnxNode& added = read.nodes.emplace_back(read_node(op));
      // A node with a subgraph is never constant, since the subgraph may read any outer tensor.
      if (!is_random(added.type) && subgraphs(op).empty() &&
          std::all_of(added.inputs.begin(), added.inputs.end(), is_constant)) {
        read.constants.insert(added.outputs.begin(), added.outputs.end());
      }
    }
    read.constants.erase("");
    return read;
  });
}

}  // namespace nngauge
