#include "graph/om_mobile.h"

#include "graph/om_tasks.h"

namespace nngauge::om {
namespace {

constexpr std::uint32_t legacy_model = 0, portable_graph = 3, ir_api_graph = 7;
constexpr std::uint32_t tasks_section = 1, kernels_section = 2, version_section = 3,
                        chip_section = 5, kernel_record = 1;

struct Section {
  std::uint32_t type;
  std::string_view value;
};

// Its length includes its type and itself, and nothing is aligned.
Section next_section(Cursor& cursor) {
  const std::uint32_t type = cursor.u32();
  const std::uint32_t length = cursor.u32();
  if (length < 8)
    throw Damage(fmt::format("a section is {} bytes long, less than its head", length));
  return {type, cursor.take(length - 8)};
}

void read_kernels(std::string_view bytes, OmTarget& target) {
  for (Cursor records(bytes, "a kernel"); !records.done();) {
    const Section record = next_section(records);
    if (record.type != kernel_record) continue;
    Cursor fields(record.value, "a kernel");
    fields.take(8);  // Its function mode and magic.
    const std::uint32_t size = fields.u32();
    fields.take(4);  // Its offset.
    target.kernels.push_back({until_nul(fields.rest()), size});
  }
}

std::string read_chip(std::string_view bytes) {
  Cursor fields(bytes, "the chip's section");
  fields.take(8);  // A magic and a reserved word.
  const std::uint32_t platform = fields.u32();
  if (platform == 10) return "KirinX90";
  return platform == 16 ? "Kirin9030" : fmt::format("Kirin platform {}", platform);
}

// Only NPU code has this form; other back ends' bytes stay opaque.
void read_sections(std::string_view bytes, OmTarget& target) {
  if (!bytes.starts_with("\xCD\xAB\xCD\xAB")) return;
  Cursor head(bytes.substr(4), "a compiled target");
  head.take(4);  // Its version.
  Cursor block(Cursor(bytes, "a compiled target").take(head.u32()), "a section");
  // The count of sections in this head leaves some out, so the length decides.
  block.take(32);
  while (!block.done()) {
    const auto [type, value] = next_section(block);
    target.sections.push_back({type,
                               kind_of(type, {{1, "tasks"},
                                              {2, "kernels"},
                                              {3, "compatibility"},
                                              {4, "encryption"},
                                              {5, "compatibility v2"},
                                              {6, "efficient definition"},
                                              {7, "generic definition"},
                                              {8, "placeholder"}}),
                               value.size() + 8});
    if (type == tasks_section) read_tasks(value, target);
    if (type == kernels_section) read_kernels(value, target);
    if (type == version_section) target.compiler_version = until_nul(value);
    if (type == chip_section) target.chip = read_chip(value);
  }
}

OmDevice device_of(std::string_view engine) {
  if (engine.starts_with("NPUCL")) return OmDevice::npu;
  if (engine.starts_with("CPUCL")) return OmDevice::cpu;
  return engine.starts_with("GPUCL") ? OmDevice::gpu : OmDevice::unknown;
}

// Of the operators that are in no GraphOp.
OmDevice device_of_main_graph(const OmHeader& header) {
  if (header.model_type == portable_graph || header.model_type == ir_api_graph) {
    return OmDevice::undecided;
  }
  return header.model_type == legacy_model ? OmDevice::npu : OmDevice::unknown;
}

OperatorCounts computing_operators(const Graph& graph) {
  OperatorCounts counts;
  for (const Operator& op : graph.operators) {
    if (computes(op) && op.type != "GraphOp") ++counts[std::string(op.type)];
  }
  return counts;
}

}  // namespace

void add_mobile_parts(const Container& container, const ModelDef& definition, const Graph& main,
                      OmModel& model) {
  const std::string_view all_code = container.content(tasks_partition);
  const auto stored_weights =
      static_cast<std::int64_t>(container.content(weights_partition).size());
  // Targets do not overlap, so a small file cannot ask for much work.
  Cursor unclaimed(all_code, "a compiled target");
  for (const Operator& op : main.operators) {
    if (op.type != "GraphOp") continue;
    const std::string_view engine = definition.text(op, "cl_name");
    OmTarget target{std::string(op.name), device_of(engine)};
    target.memory_bytes = definition.integer(op, "memory_size");
    target.weight_bytes = definition.integer(op, "graphop_weight_size");
    if (target.weight_bytes > stored_weights) {
      model.info.notes.push_back(fmt::format(
          "the weights of {0} are not in this file; they should be beside it, in {0}.weight",
          op.name));
    }
    Cursor code(all_code, "a compiled target");
    const auto size = static_cast<std::uint64_t>(definition.integer(op, "graphop_task_size"));
    unclaimed.take(size);
    code.take(static_cast<std::uint64_t>(definition.integer(op, "graphop_task_offset")));
    read_sections(code.take(size), target);
    model.placement.push_back({target.name, target.device, std::string(engine),
                               computing_operators(definition.subgraph(op))});
    model.compiled_targets.push_back(std::move(target));
  }
  if (OperatorCounts rest = computing_operators(main); !rest.empty()) {
    model.placement.push_back(
        {std::string(main.name), device_of_main_graph(container.header), "", std::move(rest)});
  }
}

}  // namespace nngauge::om
