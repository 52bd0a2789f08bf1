#include "graph/om_ascend.h"

#include "graph/om_values.h"

namespace nngauge {
namespace {

using namespace formats::om;

// Some names stand once in the file but are copied for each part. Cutting them to this length keeps
// a small file from filling the memory.
constexpr std::size_t max_name_size = 256;

OmDevice device_of(std::string_view engine) {
  if (engine == "AIcoreEngine" || engine == "VectorEngine" || engine == "DNN_VM_RTS_OP_STORE") {
    return OmDevice::npu;
  }
  if (engine.starts_with("aicpu")) return OmDevice::ai_cpu;
  return engine == "DNN_VM_HOST_CPU_OP_STORE" ? OmDevice::cpu : OmDevice::unknown;
}

void add_placement(const ModelDef& definition, const Graph& graph, OmModel& model) {
  std::map<std::string_view, OperatorCounts> by_engine;
  for (const Operator& op : graph.operators) {
    const std::string_view engine = definition.text(op, "_ge_attr_op_kernel_lib_name");
    // The operators of the local store only give memory another name, and cost no time.
    if (!op.computes() || engine == "DNN_VM_GE_LOCAL_OP_STORE") continue;
    ++by_engine[engine.substr(0, max_name_size)][std::string(op.type)];
  }
  for (auto& [engine, operators] : by_engine) {
    model.placement.push_back({std::string(graph.name.substr(0, max_name_size)), device_of(engine),
                               std::string(engine), std::move(operators)});
  }
}

}  // namespace

void add_ascend_parts(const Container& container, const ModelDef& definition,
                      const std::vector<Graph>& graphs, OmModel& model) {
  const std::string_view chip = definition.text("soc_version").substr(0, max_name_size);
  const std::string_view compiler = definition.text("atc_version").substr(0, max_name_size);
  for (std::uint32_t table = 0; table <= container.partitions.back().table; ++table) {
    if (container.find(tasks_partition, table) == nullptr) continue;
    OmTarget& target = model.ascend_targets.emplace_back();
    target.name = ModelDef(container.content(model_partition, table)).name();
    target.device = OmDevice::npu;
    if (!chip.empty()) target.chip = chip;
    if (!compiler.empty()) target.compiler_version = compiler;
    add_tasks(read_tasks(container.content(tasks_partition, table)), target);
    add_kernels(read_ascend_kernels(container.content(ascend_kernels_partition, table)), target);
  }
  // A flow model's own graph only joins its sub-models.
  if (container.find(ascend_sub_model_partition) == nullptr) {
    for (const Graph& graph : graphs) add_placement(definition, graph, model);
  }
  for (const std::string_view name : definition.texts("attr_model_out_nodes_name")) {
    model.source_outputs.emplace_back(name);
  }
  for (const SummaryTensor& end :
       read_ascend_summary(container.content(ascend_summary_partition))) {
    (end.is_input ? model.runtime_inputs : model.runtime_outputs).push_back(tensor_info(end));
  }
}

}  // namespace nngauge
