#include "graph/om_ascend.h"

#include "graph/om_tasks.h"

namespace nngauge::om {
namespace {

// A name that the file states once and that is repeated here is cut to this.
constexpr std::size_t max_name_size = 256;

std::vector<OmKernel> read_kernels(std::string_view bytes) {
  std::vector<OmKernel> kernels;
  // Padding may follow the last one.
  for (Cursor records(bytes, "a kernel"); records.rest().starts_with("\xFD\x6E\x77\x5D");) {
    records.take(4);
    const std::uint32_t name_size = records.u32();
    const std::uint32_t code_size = records.u32();
    kernels.push_back({std::string(records.take(name_size)), code_size});
    records.take(code_size);
  }
  return kernels;
}

// The runtime's interface numbers types otherwise than the graph does.
DType api_dtype(std::uint32_t code) {
  using enum DType;
  constexpr std::array types{float32, float16, int8,  int32,  uint8,   unsupported, int16,
                             uint16,  uint32,  int64, uint64, float64, boolean};
  if (code == 27) return bfloat16;
  return code < types.size() ? types[code] : unsupported;
}

TensorInfo next_summary_tensor(Cursor& cursor) {
  TensorInfo info;
  cursor.take(8);  // Its size in bytes.
  const std::uint32_t format = cursor.u32();
  if (format <= 1) info.layout = format == 0 ? Layout::nchw : Layout::nhwc;
  info.dtype = api_dtype(cursor.u32());
  Cursor sizes(cursor.take(16), "the summary");
  info.name = cursor.take(sizes.u32());
  for (Cursor dims(cursor.take(sizes.u32()), "a shape"); !dims.done();) {
    info.shape.push_back(std::max(static_cast<std::int64_t>(dims.u64()), dynamic_size));
  }
  cursor.take(sizes.u32());  // Its shape before image preprocessing.
  cursor.take(sizes.u32());  // The ranges of its dynamic sizes.
  return info;
}

void read_summary(std::string_view bytes, OmModel& model) {
  for (Cursor records(bytes, "the summary"); records.rest().size() >= 8;) {
    const std::uint32_t type = records.u32();
    Cursor value(records.take(records.u32()), "the summary");
    if (type > 1 || value.done()) continue;
    std::vector<TensorInfo>& tensors = type == 0 ? model.runtime_inputs : model.runtime_outputs;
    for (std::uint32_t left = value.u32(); left > 0; --left) {
      tensors.push_back(next_summary_tensor(value));
    }
  }
}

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
    // That store has the operators that only rename memory, and cost nothing.
    if (!computes(op) || engine == "DNN_VM_GE_LOCAL_OP_STORE") continue;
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
    read_tasks(container.content(tasks_partition, table), target);
    target.kernels = read_kernels(container.content(ascend_kernels_partition, table));
  }
  // A flow model's own graph only joins its sub-models.
  if (container.find(ascend_sub_model_partition) == nullptr) {
    for (const Graph& graph : graphs) add_placement(definition, graph, model);
  }
  for (const std::string_view name : definition.texts("attr_model_out_nodes_name")) {
    model.source_outputs.emplace_back(name);
  }
  read_summary(container.content(ascend_summary_partition), model);
}

}  // namespace nngauge::om
