#include "graph/om.h"

#include <protozero/exception.hpp>

#include "base/error.h"
#include "graph/om_ascend.h"
#include "graph/om_cursor.h"
#include "graph/om_mobile.h"

namespace nngauge {
namespace {

using namespace om;
using namespace std::string_view_literals;

constexpr int max_nesting = 4;

void count_operators(const Graph& graph, OperatorCounts& counts) {
  for (const Operator& op : graph.operators) ++counts[std::string(op.type)];
}

// The further graphs of an Ascend model, and those inside a mobile one's GraphOps.
void add_graphs(const ModelDef& definition, std::vector<Graph> graphs, OmModel& model) {
  Constants constants;
  for (std::size_t i = 0; i < graphs.size(); ++i) {
    const Graph graph = std::move(graphs[i]);
    count_operators(graph, i == 0 ? model.info.operators : model.nested_operators);
    definition.add_constants(graph, constants);
    for (const Operator& op : graph.operators) {
      if (op.type == "GraphOp") graphs.push_back(definition.subgraph(op));
    }
  }
  add_size(model.weight_bytes, constants.inline_bytes);
  model.constant_bytes = constants.total_bytes;
  model.info.weights = constants.precision;
}

void add_definition(const Container& container, OmModel& model) {
  const ModelDef definition(container.content(model_partition));
  std::vector<Graph> graphs = definition.graphs();
  if (graphs.empty() || graphs.front().operators.empty()) throw Damage("it holds no graph");
  // The header's copy is cut to 32 bytes.
  if (!definition.name().empty()) model.header.name = definition.name();
  model.info.inputs = definition.inputs(graphs.front());
  model.info.outputs = outputs_of(graphs.front(), container.header.family);
  if (container.header.family == OmFamily::mobile) {
    add_mobile_parts(container, definition, graphs.front(), model);
  } else {
    add_ascend_parts(container, definition, graphs, model);
  }
  add_graphs(definition, std::move(graphs), model);
}

bool is_model_definition(std::string_view bytes) {
  try {
    const std::vector<Graph> graphs = ModelDef(bytes).graphs();
    return !graphs.empty() && !graphs.front().operators.empty();
  } catch (const protozero::exception&) {
    return false;
  }
}

OmModel read_model(const Container& container, int depth);

// Each is a whole model, with the engine that is to run it.
void add_sub_model(const ProtoMessage& entry, int depth, OmModel& model) {
  constexpr std::uint32_t entry_name = 1, entry_engine = 2, entry_model = 3;
  if (depth == max_nesting) {
    throw Damage(fmt::format("its sub-models are nested more than {} deep", max_nesting));
  }
  OmPart part{std::string(entry.text(entry_name)), OmDevice::unknown,
              std::string(entry.text(entry_engine))};
  if (part.engine == "NPU") part.device = OmDevice::npu;
  if (part.engine == "HOST_CPU") part.device = OmDevice::cpu;
  // A user-defined function is a sub-model too, in another format.
  if (const std::string_view bytes = entry.text(entry_model); bytes.starts_with("IMOD")) {
    OmModel inner = read_model(read_container(bytes), depth + 1);
    add_size(model.weight_bytes, inner.weight_bytes);
    add_size(model.constant_bytes, inner.constant_bytes);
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

OmModel read_model(const Container& container, int depth) {
  OmModel model;
  model.header = container.header;
  model.partitions = container.partitions;
  model.info.notes = container.notes;
  if (container.partitions.empty()) return model;

  const bool mobile = container.header.family == OmFamily::mobile;
  if (mobile && container.find(mobile_encryption_partition) != nullptr &&
      !is_model_definition(container.content(model_partition))) {
    model.info.notes.emplace_back("the model is probably encrypted, so its graph cannot be read");
  } else {
    add_definition(container, model);
  }
  for (const OmPartition& partition : container.partitions) {
    if (partition.type == weights_partition) {
      add_size(model.weight_bytes, static_cast<std::int64_t>(partition.size));
    }
    if (!mobile && partition.type == ascend_sub_model_partition) {
      add_sub_model(ProtoMessage(container.bytes_of(partition)), depth, model);
    }
  }
  return model;
}

// What HiAI's IR API saves: the model partition alone.
Container bare_graph(std::string_view bytes) {
  Container container{bytes};
  container.header.model_type = 7;
  container.header.kind = "IR API graph with no header";
  container.partitions.push_back({model_partition, "model", bytes.size()});
  return container;
}

// The formats that share the extension, or that HiAI also loads; null for anything else.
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

[[noreturn]] void refuse_damaged(const std::string& file, const char* cause) {
  fail("{}: the offline model is damaged: {}; convert or copy it again", file, cause);
}

}  // namespace

OmModel read_om(const Bytes& bytes, const std::string& file) {
  const std::string_view text = bytes.text();
  if (text.empty()) fail("{}: the file is empty; convert or copy the model again", file);
  try {
    if (text.starts_with("IMOD") || text.starts_with("CUST")) {
      return read_model(read_container(text), 0);
    }
    if (is_model_definition(text)) return read_model(bare_graph(text), 0);
    if (const char* format = other_format(text); format != nullptr) {
      fail("{}: this is {}, which nngauge cannot read", file, format);
    }
    fail("{}: this is not an offline model, which starts with IMOD; check its format", file);
  } catch (const Damage& error) {
    refuse_damaged(file, error.what());
  } catch (const protozero::exception&) {
    refuse_damaged(file, "a part of it cannot be decoded");
  }
}

}  // namespace nngauge
