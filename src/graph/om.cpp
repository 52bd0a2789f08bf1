#include "graph/om.h"

#include "base/error.h"
#include "graph/om_ascend.h"
#include "graph/om_mobile.h"
#include "graph/om_values.h"

namespace nngauge {
namespace {

using namespace formats::om;
using formats::Damage;
using namespace std::string_view_literals;

constexpr int max_om_nesting = 4;

void count_operators(const Graph& graph, OperatorCounts& counts) {
  for (const Operator& op : graph.operators) ++counts[std::string(op.type)];
}

// Adds a size that the file states, and refuses one that is negative or could overflow the sum.
void add_size(std::int64_t& sum, std::int64_t bytes) {
  constexpr std::int64_t petabyte = std::int64_t{1} << 50;
  if (bytes < 0 || bytes > petabyte - sum) {
    throw Damage(fmt::format("it states a size of {}", bytes));
  }
  sum += bytes;
}

void add_weights(Storage stored, OmModel& model) {
  model.info.weights = std::max(model.info.weights, stored);
  model.shows_weights = true;
}

void add_constant(const Constant& constant, OmModel& model) {
  add_size(model.constant_bytes, constant.size);
  if (constant.is_inline) add_size(model.weight_bytes, constant.size);
  if (const auto stored = storage_of(constant); stored && constant.may_be_weights())
    add_weights(*stored, model);
}

// Counts the operators and constants of all graphs, also of those inside compiled parts.
void add_graphs(const ModelDef& definition, std::vector<Graph> graphs, OmModel& model) {
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    const Graph graph = std::move(graphs[i]);
    count_operators(graph, i == 0 ? model.info.operators : model.nested_operators);
    for (const Constant& constant : definition.constants(graph)) add_constant(constant, model);
    for (const Operator& op : graph.operators) {
      if (op.is_compiled_part()) graphs.push_back(definition.subgraph(op));
    }
  }
}

void add_definition(const Container& container, OmModel& model) {
  const ModelDef definition(container.content(model_partition));
  std::vector<Graph> graphs = definition.graphs();
  if (graphs.empty() || graphs.front().operators.empty()) throw Damage("it holds no graph");
  // The header has the name too, but cut to 32 bytes.
  if (!definition.name().empty()) model.header.name = definition.name();
  const bool for_ascend = container.header.for_ascend;
  for (const TensorDesc& input : definition.inputs(graphs.front())) {
    model.info.inputs.push_back(tensor_info(input));
  }
  for (const TensorDesc& output : outputs_of(graphs.front(), for_ascend)) {
    model.info.outputs.push_back(tensor_info(output));
  }
  if (for_ascend) {
    add_ascend_parts(container, definition, graphs, model);
  } else {
    add_mobile_parts(container, definition, graphs.front(), model);
  }
  add_graphs(definition, std::move(graphs), model);
}

bool is_model_definition(std::string_view bytes) {
  try {
    const std::vector<Graph> graphs = ModelDef(bytes).graphs();
    return !graphs.empty() && !graphs.front().operators.empty();
  } catch (const Damage&) {
    return false;
  }
}

std::vector<std::string> notes_on(const Header& header) {
  std::vector<std::string> notes;
  if (header.prefix_size > 0) {
    notes.emplace_back(fmt::format("{} bytes of an app's custom data (CUST) come before the model",
                                   header.prefix_size));
  }
  if (header.encrypted || header.is_bundle) {
    notes.emplace_back(header.encrypted
                           ? "the model is encrypted, so only its header can be read"
                           : "this is a bundle of Ascend models; only its header is read");
    return notes;
  }
  if (header.tail_size > 0) {
    notes.emplace_back(
        fmt::format("{} bytes of an app's custom data end the file", header.tail_size));
  }
  if (serves_several_shapes(header)) {
    notes.emplace_back("the model serves several shapes; only the first is listed");
  }
  return notes;
}

OmModel read_om_model(const Container& container, std::string_view file, int depth);

void add_sub_model(const SubModel& entry, int depth, OmModel& model) {
  if (depth == max_om_nesting) {
    throw Damage(fmt::format("its sub-models are nested more than {} deep", max_om_nesting));
  }
  OmPart part{std::string(entry.name), OmDevice::unknown, std::string(entry.engine)};
  if (part.engine == "NPU") part.device = OmDevice::npu;
  if (part.engine == "HOST_CPU") part.device = OmDevice::cpu;
  if (entry.bytes.starts_with("IMOD")) {
    OmModel inner = read_om_model(read_container(entry.bytes), entry.bytes, depth + 1);
    add_size(model.weight_bytes, inner.weight_bytes);
    add_size(model.constant_bytes, inner.constant_bytes);
    if (inner.shows_weights) add_weights(inner.info.weights, model);
    for (const OmPart& inner_part : inner.placement) {
      for (const auto& [type, count] : inner_part.operators) part.operators[type] += count;
    }
    for (OmTarget& target : inner.ascend_targets) {
      target.device = part.device;
      model.ascend_targets.push_back(std::move(target));
    }
  }
  model.placement.push_back(std::move(part));
}

OmModel read_om_model(const Container& container, std::string_view file, int depth) {
  OmModel model;
  model.header = header_of(container.header);
  model.info.notes = notes_on(container.header);
  if (container.partitions.empty()) return model;

  const bool mobile = !container.header.for_ascend;
  if (mobile && container.find(mobile_encryption_partition) != nullptr &&
      !is_model_definition(container.content(model_partition))) {
    model.info.notes.emplace_back("the model is probably encrypted, so its graph cannot be read");
  } else {
    add_definition(container, model);
  }
  for (const Partition& partition : container.partitions) {
    model.partitions.push_back(
        {partition.type, partition_kind(container.header, partition.type), partition.bytes.size(),
         static_cast<std::uint64_t>(partition.bytes.data() - file.data()), partition.table});
    if (partition.type == weights_partition) {
      add_size(model.weight_bytes, static_cast<std::int64_t>(partition.bytes.size()));
    }
    if (!mobile && partition.type == ascend_sub_model_partition) {
      add_sub_model(read_sub_model(partition.bytes), depth, model);
    }
  }
  return model;
}

// HiAI's IR API saves the model partition alone, with no header.
OmModel read_bare_graph(std::string_view file) {
  OmModel model =
      read_om_model({{.model_type = ir_api_graph}, {{model_partition, 0, file}}}, file, 0);
  model.header.kind = "IR API graph with no header";
  return model;
}

// Names a format that shares the extension or that HiAI also loads. Gives null for any other.
const char* other_format(std::string_view bytes) {
  const auto holds = [](std::string_view text, std::string_view piece) {
    return text.find(piece) != std::string_view::npos;
  };
  if (bytes.starts_with("PICO")) return "a PICO model for HiSilicon's camera chips";
  if (bytes.starts_with("PK\x03\x04") && holds(bytes, "manifest.json")) {
    return "an Ascend OM2 archive";
  }
  const std::string_view start = bytes.substr(0, 64);
  if (bytes.starts_with("\x1A\xFD\x4A\x31") || bytes.starts_with("\xE0\xF3\x02\x00"sv) ||
      holds(start, "cambricon_offline") || holds(start, "MEF")) {
    return "a model for a third party's NPU";
  }
  return nullptr;
}

}  // namespace

OmModel read_om(const Bytes& bytes, const std::string& file) {
  const std::string_view text = bytes.text();
  if (text.empty()) fail("{}: the file is empty; convert or copy the model again", file);
  try {
    if (has_header(text)) return read_om_model(read_container(text), text, 0);
    if (is_model_definition(text)) return read_bare_graph(text);
    if (const char* format = other_format(text); format != nullptr) {
      fail("{}: this is {}, which nngauge cannot read", file, format);
    }
    fail("{}: this is not an offline model, which starts with IMOD; check its format", file);
  } catch (const Damage& error) {
    fail("{}: the offline model is damaged: {}; convert or copy it again", file, error.what());
  }
}

}  // namespace nngauge
