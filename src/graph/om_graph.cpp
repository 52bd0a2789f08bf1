#include "graph/om_graph.h"

#include "graph/om_cursor.h"

namespace nngauge::om {
namespace {

// Field numbers, each after the name of its message.
constexpr std::uint32_t model_name = 1, model_graph = 7, model_attribute = 11;
constexpr std::uint32_t graph_name = 1, graph_op = 6;
constexpr std::uint32_t op_name = 1, op_type = 2, op_input = 5, op_attribute = 10, op_source = 24,
                        op_input_desc = 33, op_output_desc = 34;
constexpr std::uint32_t desc_dtype = 2, desc_shape = 3, desc_layout = 4, desc_weight_size = 11;
constexpr std::uint32_t shape_dim = 1, tensor_desc = 1, tensor_data = 2;
constexpr std::uint32_t entry_key = 1, entry_value = 2, list_text = 2;
constexpr std::uint32_t value_list = 1, value_text = 2, value_integer = 3, value_bytes = 7,
                        value_tensor = 12, value_graph = 13;

constexpr std::int64_t stored_bfloat16 = 27, stored_int4 = 28, unknown_rank = -2;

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

DType stored_dtype(const ProtoMessage& desc) {
  using enum DType;
  constexpr std::array types{unsupported, float32, float16, int8,   uint8,   int16,  uint16,
                             int32,       int64,   uint32,  uint64, boolean, float64};
  const std::int64_t code = desc.integer(desc_dtype).value_or(0);
  if (code == stored_bfloat16) return bfloat16;
  return static_cast<std::size_t>(code) < types.size() ? types.at(code) : unsupported;
}

TensorInfo tensor_info(std::string_view name, const ProtoMessage& desc) {
  TensorInfo info{std::string(name), stored_dtype(desc),
                  desc.message(desc_shape).integers(shape_dim)};
  info.layout = parse_enum<Layout>(desc.text(desc_layout)).value_or(Layout::unknown);
  info.ranked = info.shape != Shape{unknown_rank};
  if (!info.ranked) info.shape.clear();
  for (std::int64_t& size : info.shape) size = std::max(size, dynamic_size);
  return info;
}

Storage precision_of(const ProtoMessage& desc) {
  const DType dtype = stored_dtype(desc);
  if (dtype == DType::int8 || dtype == DType::uint8 || desc.integer(desc_dtype) == stored_int4) {
    return Storage::int8;
  }
  return dtype == DType::float16 || dtype == DType::bfloat16 ? Storage::fp16 : Storage::fp32;
}

bool is_input(const Operator& op) {
  return op.type == "Data" || op.type == "AippData" || op.type == "RefData";
}

bool is_constant(const Operator& op) { return op.type == "Const" || op.type == "Constant"; }

}  // namespace

ModelDef::ModelDef(std::string_view bytes) : model_(bytes) {
  keys_ = texts("attr_name_enum");
  texts_ = texts("attr_value_enum");
}

ProtoMessage ModelDef::attribute(const ProtoMessage& owner, std::uint32_t field,
                                 std::string_view key) const {
  for (const ProtoMessage& entry : owner.messages(field)) {
    if (full_key(entry.text(entry_key), keys_) == key) return entry.message(entry_value);
  }
  return ProtoMessage({});
}

std::string_view ModelDef::name() const { return model_.text(model_name); }

std::vector<Graph> ModelDef::graphs() const {
  std::vector<Graph> all;
  for (const ProtoMessage& graph : model_.messages(model_graph)) all.push_back(read_graph(graph));
  return all;
}

Graph ModelDef::subgraph(const Operator& op) const {
  const ProtoMessage value = attribute(op.fields, op_attribute, "subgraph");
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

// An input's output_desc is its inner form, such as float16, and not what the app passes.
std::vector<TensorInfo> ModelDef::inputs(const Graph& graph) const {
  std::multimap<std::int64_t, TensorInfo> by_index;
  for (const Operator& op : graph.operators) {
    if (!is_input(op)) continue;
    const std::vector<ProtoMessage> descs = op.fields.messages(op_input_desc);
    const ProtoMessage desc = descs.empty() ? op.fields.message(op_output_desc) : descs.front();
    by_index.emplace(integer(op, "index"), tensor_info(op.name, desc));
  }
  std::vector<TensorInfo> ordered;
  ordered.reserve(by_index.size());
  for (auto& [index, info] : by_index) ordered.push_back(std::move(info));
  return ordered;
}

void ModelDef::add_constants(const Graph& graph, Constants& constants) const {
  // Scales, limits and the like are smaller, and say nothing about the weights' precision.
  constexpr std::int64_t least_weight_bytes = 64;
  for (const Operator& op : graph.operators) {
    if (!is_constant(op)) continue;
    const ProtoMessage tensor = attribute(op.fields, op_attribute, "value").message(value_tensor);
    const ProtoMessage desc = tensor.message(tensor_desc);
    const auto inline_bytes = static_cast<std::int64_t>(tensor.text(tensor_data).size());
    const std::int64_t bytes =
        inline_bytes > 0 ? inline_bytes : desc.integer(desc_weight_size).value_or(0);
    add_size(constants.inline_bytes, inline_bytes);
    add_size(constants.total_bytes, bytes);
    if (bytes >= least_weight_bytes) {
      constants.precision = std::max(constants.precision, precision_of(desc));
    }
  }
}

std::vector<TensorInfo> outputs_of(const Graph& graph, OmFamily family) {
  std::vector<TensorInfo> outputs;
  for (const Operator& op : graph.operators) {
    if (op.type != "NetOutput") continue;
    const std::vector<std::string_view> sources = op.fields.texts(op_source);
    std::vector<ProtoMessage> descs = op.fields.messages(op_output_desc);
    // A mobile model's input_desc is the inner form; an Ascend one's output_desc may be missing.
    if (family == OmFamily::ascend || descs.empty()) descs = op.fields.messages(op_input_desc);
    std::size_t k = 0;
    for (const std::string_view input : op.fields.texts(op_input)) {
      // "producer:index"; -1 only orders the two, and an empty one is not connected.
      if (input.empty() || input.ends_with(":-1")) continue;
      const bool named = k < sources.size() && !sources[k].empty();
      outputs.push_back(tensor_info(named ? sources[k] : input.substr(0, input.rfind(':')),
                                    k < descs.size() ? descs[k] : ProtoMessage({})));
      outputs.back().ranked &= k < descs.size();
      ++k;
    }
  }
  return outputs;
}

bool computes(const Operator& op) {
  return !is_input(op) && !is_constant(op) && op.type != "NetOutput";
}

void add_size(std::int64_t& sum, std::int64_t bytes) {
  constexpr std::int64_t petabyte = std::int64_t{1} << 50;
  if (bytes < 0 || bytes > petabyte - sum)
    throw Damage(fmt::format("it states a size of {}", bytes));
  sum += bytes;
}

}  // namespace nngauge::om
