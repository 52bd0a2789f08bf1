#include "om_file.h"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "formats/om/container.h"
#include "formats/om/model_def.h"
#include "nngauge/values.hpp"

namespace hiai {
namespace {

namespace om = formats::om;

bool has_open_size(const om::TensorDesc& input) {
  return std::any_of(input.shape.begin(), input.shape.end(), [](auto size) { return size < 0; });
}

void read_graph(OmFile& file) {
  file.for_ascend = om::read_header(file.bytes).for_ascend;
  if (file.for_ascend) return;
  const om::ModelDef definition(om::read_container(file.bytes).content(om::model_partition));
  const std::vector<om::Graph> graphs = definition.graphs();
  if (graphs.empty()) return;
  const std::vector<om::TensorDesc> inputs = definition.inputs(graphs.front());
  file.has_open_shapes = std::any_of(inputs.begin(), inputs.end(), has_open_size);
  for (const om::Operator& op : graphs.front().operators) {
    if (!op.is_compiled_part()) {
      file.has_unplaced_operators = file.has_unplaced_operators || op.computes();
      continue;
    }
    const std::string_view processor = om::processor_of(definition.engine(op));
    file.compiled_for.emplace(processor == "npu" || processor == "cpu" ? processor : "unknown");
  }
  file.graph_is_readable = !graphs.front().operators.empty();
}

}  // namespace

OmFile read_om_file(const std::string& path) {
  OmFile file;
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw nng::Error("cannot read the model: " + error.message());
  if (size == 0) throw nng::Error("the file is empty");
  file.bytes.resize(size);
  std::ifstream stream(path, std::ios::binary);
  if (!stream.read(file.bytes.data(), static_cast<std::streamsize>(size))) {
    throw nng::Error("cannot read the model; check its permissions");
  }

  // The runtime decides whether the file is sound, since it knows variants that are not public.
  try {
    read_graph(file);
  } catch (const formats::Damage&) {
    file.graph_is_readable = false;
  }
  return file;
}

bool has_fp16_weights(const OmFile& file) {
  try {
    const om::ModelDef definition(om::read_container(file.bytes).content(om::model_partition));
    std::vector<om::Graph> graphs = definition.graphs();
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      const om::Graph graph = std::move(graphs[i]);
      for (const om::Constant& constant : definition.constants(graph)) {
        if (constant.type == om::float16_type && constant.may_be_weights()) return true;
      }
      for (const om::Operator& op : graph.operators) {
        if (op.is_compiled_part()) graphs.push_back(definition.subgraph(op));
      }
    }
  } catch (const formats::Damage&) {
    return false;
  }
  return false;
}

}  // namespace hiai
