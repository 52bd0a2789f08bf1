#include "graph/om_mobile.h"

#include <fmt/core.h>

#include "formats/om/cursor.h"
#include "graph/om_values.h"

namespace nngauge {
namespace {

using namespace formats::om;

void add_code(const KirinCode& code, OmTarget& target) {
  for (const auto& [type, value] : code.sections) {
    target.sections.push_back({type, section_kind(type), value.size() + Section::head_size});
  }
  for (const TaskList& list : code.task_lists) add_tasks(list, target);
  add_kernels(code.kernels, target);
  if (code.compiler_version) target.compiler_version = *code.compiler_version;
  if (code.platform) target.chip = chip_name(*code.platform);
}

// Where the operators run that belong to no compiled part.
OmDevice device_of_main_graph(const Header& header) {
  if (header.model_type == portable_graph || header.model_type == ir_api_graph) {
    return OmDevice::undecided;
  }
  return header.model_type == legacy_model ? OmDevice::npu : OmDevice::unknown;
}

OperatorCounts computing_operators(const Graph& graph) {
  OperatorCounts counts;
  for (const Operator& op : graph.operators) {
    if (op.computes() && !op.is_compiled_part()) ++counts[std::string(op.type)];
  }
  return counts;
}

}  // namespace

void add_mobile_parts(const Container& container, const ModelDef& definition, const Graph& main,
                      OmModel& model) {
  const std::string_view all_code = container.content(tasks_partition);
  const auto stored_weights =
      static_cast<std::int64_t>(container.content(weights_partition).size());
  // The targets' sizes must add up to at most the partition's. Otherwise a small file could have
  // the same code read many times.
  Cursor unclaimed(all_code, "a compiled target");
  for (const Operator& op : main.operators) {
    if (!op.is_compiled_part()) continue;
    const std::string_view engine = definition.engine(op);
    OmTarget target{std::string(op.name), parse_enum<OmDevice>(processor_of(engine)).value()};
    target.memory_bytes = definition.integer(op, "memory_size");
    target.weight_bytes = definition.integer(op, "graphop_weight_size");
    if (target.weight_bytes > stored_weights) {
      model.info.notes.emplace_back(fmt::format(
          "the weights of {0} are not in this file; they should be beside it, in {0}.weight",
          op.name));
    }
    Cursor code(all_code, "a compiled target");
    const auto size = static_cast<std::uint64_t>(definition.integer(op, "graphop_task_size"));
    unclaimed.take(size);
    code.take(static_cast<std::uint64_t>(definition.integer(op, "graphop_task_offset")));
    add_code(read_kirin_code(code.take(size)), target);
    model.placement.push_back({target.name, target.device, std::string(engine),
                               computing_operators(definition.subgraph(op))});
    model.compiled_targets.push_back(std::move(target));
  }
  if (OperatorCounts rest = computing_operators(main); !rest.empty()) {
    model.placement.push_back(
        {std::string(main.name), device_of_main_graph(container.header), "", std::move(rest)});
  }
}

}  // namespace nngauge
