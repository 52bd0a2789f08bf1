#include "formats/om/model_def.h"

#include <map>

namespace formats::om {
namespace {

// Field numbers. Each name starts with that of its message.
constexpr std::uint32_t model_name = 1, model_graph = 7, model_attribute = 11;
constexpr std::uint32_t graph_name = 1, graph_op = 6;
constexpr std::uint32_t op_name = 1, op_type = 2, op_input = 5, op_attribute = 10, op_source = 24,
                        op_input_desc = 33, op_output_desc = 34;
constexpr std::uint32_t desc_dtype = 2, desc_shape = 3, desc_layout = 4, desc_weight_size = 11;
constexpr std::uint32_t shape_dim = 1, tensor_desc = 1, tensor_data = 2;
constexpr std::uint32_t entry_key = 1, entry_value = 2, list_text = 2;
constexpr std::uint32_t value_list = 1, value_text = 2, value_integer = 3, value_bytes = 7,
                        value_tensor = 12, value_graph = 13;

Graph read_graph(const ProtoMessage& message) {
  Graph graph{message.text(graph_name), {}};
  for (const ProtoMessage& op : message.messages(graph_op)) {
    graph.operators.push_back({op.text(op_name), op.text(op_type), op});
  }
  return graph;
}

// A shortened key is a 0, then an index in base 127: lowest digit first, each digit plus 1.
std::string_view full_key(std::string_view key, const std::vector<std::string_view>& keys) {
  if (!key.starts_with('\0') || key.size() > 5) return key;
  std::size_t index = 0;
  for (std::size_t i = key.size() - 1; i > 0; --i) {
    index = index * 127 + static_cast<std::uint8_t>(key[i] - 1);
  }
  return index < keys.size() ? keys[index] : key;
}

TensorDesc read_desc(std::string_view name, const ProtoMessage& desc) {
  return {name, desc.integer(desc_dtype).value_or(0), desc.message(desc_shape).integers(shape_dim),
          desc.text(desc_layout)};
}

bool is_data(const Operator& op) {
  return op.type == "Data" || op.type == "AippData" || op.type == "RefData";
}

bool is_constant(const Operator& op) { return op.type == "Const" || op.type == "Constant"; }

}  // namespace

bool Operator::computes() const {
  return !is_data(*this) && !is_constant(*this) && type != "NetOutput";
}

ModelDef::ModelDef(std::string_view bytes) : model_(bytes) {
  keys_ = texts("attr_name_enum");
  texts_ = texts("attr_value_enum");
}

ProtoMessage ModelDef::attribute(const ProtoMessage& owner, std::uint32_t field,
                                 std::string_view key) const {
  for (const ProtoMessage& entry : owner.messages(field)) {
    if (full_key(entry.text(entry_key), keys_) == key) return entry.message(entry_value);
  }
  return {};
}

std::string_view ModelDef::name() const { return model_.text(model_name); }

std::vector<Graph> ModelDef::graphs() const {
  std::vector<Graph> all;
  for (const ProtoMessage& graph : model_.messages(model_graph)) all.push_back(read_graph(graph));
  return all;
}

Graph ModelDef::subgraph(const Operator& part) const {
  const ProtoMessage value = attribute(part.fields, op_attribute, "subgraph");
  return read_graph(value.message(value.has(value_graph) ? value_graph : value_bytes));
}

std::string_view ModelDef::text(std::string_view key) const {
  return attribute(model_, model_attribute, key).text(value_text);
}

std::vector<std::string_view> ModelDef::texts(std::string_view key) const {
  return attribute(model_, model_attribute, key).message(value_list).texts(list_text);
}

std::string_view ModelDef::text(const Operator& op, std::string_view key) const {
  const ProtoMessage value = attribute(op.fields, op_attribute, key);
  const auto index = static_cast<std::size_t>(value.integer(value_integer).value_or(-1));
  return index < texts_.size() ? texts_[index] : value.text(value_text);
}

std::int64_t ModelDef::integer(const Operator& op, std::string_view key) const {
  return attribute(op.fields, op_attribute, key).integer(value_integer).value_or(0);
}

// An input's input_desc is what the app passes. Its output_desc is what the NPU makes of that.
std::vector<TensorDesc> ModelDef::inputs(const Graph& graph) const {
  std::multimap<std::int64_t, TensorDesc> by_index;
  for (const Operator& op : graph.operators) {
    if (!is_data(op)) continue;
    const std::vector<ProtoMessage> descs = op.fields.messages(op_input_desc);
    const ProtoMessage desc = descs.empty() ? op.fields.message(op_output_desc) : descs.front();
    by_index.emplace(integer(op, "index"), read_desc(op.name, desc));
  }
  std::vector<TensorDesc> ordered;
  ordered.reserve(by_index.size());
  for (auto& [index, desc] : by_index) ordered.push_back(std::move(desc));
  return ordered;
}

std::vector<Constant> ModelDef::constants(const Graph& graph) const {
  std::vector<Constant> found;
  for (const Operator& op : graph.operators) {
    if (!is_constant(op)) continue;
    const ProtoMessage tensor = attribute(op.fields, op_attribute, "value").message(value_tensor);
    const ProtoMessage desc = tensor.message(tensor_desc);
    const auto inline_size = static_cast<std::int64_t>(tensor.text(tensor_data).size());
    found.push_back({desc.integer(desc_dtype).value_or(0),
                     inline_size > 0 ? inline_size : desc.integer(desc_weight_size).value_or(0),
                     inline_size > 0});
  }
  return found;
}

std::vector<TensorDesc> outputs_of(const Graph& graph, bool for_ascend) {
  std::vector<TensorDesc> outputs;
  for (const Operator& op : graph.operators) {
    if (op.type != "NetOutput") continue;
    const std::vector<std::string_view> sources = op.fields.texts(op_source);
    std::vector<ProtoMessage> descs = op.fields.messages(op_output_desc);
    // A mobile model's output_desc is what the app gets. An Ascend model may have none.
    if (for_ascend || descs.empty()) descs = op.fields.messages(op_input_desc);
    std::size_t k = 0;
    for (const std::string_view input : op.fields.texts(op_input)) {
      // An input reads "producer:index". With -1 it carries no data, and only sets an order.
      if (input.empty() || input.ends_with(":-1")) continue;
      const bool named = k < sources.size() && !sources[k].empty();
      const std::string_view name = named ? sources[k] : input.substr(0, input.rfind(':'));
      outputs.push_back(k < descs.size() ? read_desc(name, descs[k])
                                         : TensorDesc{name, 0, {unknown_rank}});
      ++k;
    }
  }
  return outputs;
}

std::string_view processor_of(std::string_view engine) {
  if (engine.starts_with("NPUCL")) return "npu";
  if (engine.starts_with("CPUCL")) return "cpu";
  return engine.starts_with("GPUCL") ? "gpu" : "unknown";
}

}  // namespace formats::om
