#include "graph/om_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace nngauge {
namespace {

using namespace formats::om;

// Two element types whose numbers lie apart from the rest.
constexpr std::int64_t bfloat16_type = 27, int4_type = 28;

// `names` are for the numbers from 0 up, and `others` for some higher ones.
std::string kind_of(std::int64_t type, std::initializer_list<const char*> names,
                    const std::map<std::int64_t, const char*>& others = {}) {
  if (type >= 0 && type < std::ssize(names)) return names.begin()[type];
  const auto found = others.find(type);
  return found != others.end() ? found->second : fmt::format("type {}", type);
}

std::string model_kind(const Header& header) {
  if (header.for_ascend) {
    return kind_of(header.model_type, {"compiled model", "standard model", "tiny model",
                                       "flow model", "lite model", "bundle of models"});
  }
  return kind_of(
      header.model_type,
      {"legacy compiled model", "standard model", "tiny model", "portable graph", "compiled model",
       "ISPNN model", "third-party model", "IR API graph", "micro-tiny model", "multi-shape model",
       "model with enumerated shapes", "single-IP model", "multi-shape single-IP model"});
}

std::string task_kind(std::int64_t type) {
  static const std::map<std::int64_t, const char*> others{{13, "copy"},
                                                          {19, "end of graph"},
                                                          {26, "all-kernel"},
                                                          {31, "cache operation"},
                                                          {32, "barrier"}};
  return kind_of(
      type,
      {"kernel", "event record", "event wait", "fusion start", "fusion end", "extended kernel"},
      others);
}

DType dtype_among(std::span<const DType> types, std::int64_t type) {
  if (type == bfloat16_type) return DType::bfloat16;
  return type >= 0 && type < std::ssize(types) ? types[type] : DType::unsupported;
}

DType graph_dtype(std::int64_t type) {
  using enum DType;
  constexpr std::array types{unsupported, float32, float16, int8,   uint8,   int16,  uint16,
                             int32,       int64,   uint32,  uint64, boolean, float64};
  return dtype_among(types, type);
}

DType api_dtype(std::int64_t type) {
  using enum DType;
  constexpr std::array types{float32, float16, int8,  int32,  uint8,   unsupported, int16,
                             uint16,  uint32,  int64, uint64, float64, boolean};
  return dtype_among(types, type);
}

Shape shape_of(Shape sizes) {
  for (std::int64_t& size : sizes) size = std::max(size, dynamic_size);
  return sizes;
}

}  // namespace

OmHeader header_of(const Header& header) {
  return {header.for_ascend ? OmFamily::ascend : OmFamily::mobile,
          header.version,
          header.model_type,
          model_kind(header),
          std::string(header.name),
          header.ir_version,
          std::string(header.platform_version),
          header.platform_type,
          header.encrypted};
}

bool serves_several_shapes(const Header& header) {
  const std::uint32_t type = header.model_type;
  return !header.for_ascend && (type == 9 || type == 10 || type == 12);
}

std::string partition_kind(const Header& header, std::uint32_t type) {
  if (header.for_ascend) {
    return kind_of(
        type,
        {"model", "weights", "tasks", "kernels", "custom AI CPU kernels", "shared libraries",
         "flow description", "flow sub-model", "input and output summary", "static tasks",
         "dynamic tasks", "task parameters", "tiling data"},
        {{24, "bundled model"}, {25, "bundle variables"}, {26, "custom operators"}});
  }
  return kind_of(type, {"model", "weights", "compiled targets", "task graph", "signature",
                        "model config", "AIPP info", "encryption info", "weight info"});
}

std::string section_kind(std::uint32_t type) {
  return kind_of(type,
                 {"type 0", "tasks", "kernels", "compatibility", "encryption", "compatibility v2",
                  "efficient definition", "generic definition", "placeholder"});
}

std::string chip_name(std::uint32_t platform) {
  if (platform == 10) return "KirinX90";
  return platform == 16 ? "Kirin9030" : fmt::format("Kirin platform {}", platform);
}

TensorInfo tensor_info(const TensorDesc& desc) {
  TensorInfo info{std::string(desc.name), graph_dtype(desc.type)};
  info.layout = parse_enum<Layout>(desc.layout).value_or(Layout::unknown);
  info.ranked = desc.shape != Shape{unknown_rank};
  if (info.ranked) info.shape = shape_of(desc.shape);
  return info;
}

TensorInfo tensor_info(const SummaryTensor& tensor) {
  TensorInfo info{std::string(tensor.name), api_dtype(tensor.type), shape_of(tensor.shape)};
  if (tensor.format <= 1) info.layout = tensor.format == 0 ? Layout::nchw : Layout::nhwc;
  return info;
}

std::optional<Storage> storage_of(const Constant& constant) {
  const DType dtype = graph_dtype(constant.type);
  if (dtype == DType::int8 || dtype == DType::uint8 || constant.type == int4_type) {
    return Storage::int8;
  }
  if (dtype == DType::float16 || dtype == DType::bfloat16) return Storage::fp16;
  return is_float(dtype) ? std::optional(Storage::fp32) : std::nullopt;
}

void add_tasks(const TaskList& list, OmTarget& target) {
  target.memory_bytes = list.memory_bytes.value_or(target.memory_bytes);
  target.weight_bytes = list.weight_bytes.value_or(target.weight_bytes);
  for (const std::int64_t type : list.task_types) ++target.tasks[task_kind(type)];
}

void add_kernels(const std::vector<Kernel>& kernels, OmTarget& target) {
  for (const auto& [name, size] : kernels) target.kernels.push_back({std::string(name), size});
}

}  // namespace nngauge
