// What the compilers put into an offline model beside its graph: tasks, kernels and summaries.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/damage.h"

namespace formats::om {

// A ModelTaskDef lists the steps that the NPU's driver is given. Both families have it.
struct TaskList {
  std::optional<std::int64_t> memory_bytes;
  std::optional<std::int64_t> weight_bytes;
  std::vector<std::int64_t> task_types;
};
TaskList read_tasks(std::string_view bytes);

struct Kernel {
  std::string_view name;
  std::uint32_t size = 0;
};

struct Section {
  static constexpr std::size_t head_size = 8;
  std::uint32_t type = 0;
  std::string_view value;
};

// The code of one compiled part of a mobile model.
struct KirinCode {
  std::vector<Section> sections;
  std::vector<TaskList> task_lists;
  std::vector<Kernel> kernels;
  std::optional<std::string_view> compiler_version;
  std::optional<std::uint32_t> platform;  // The chip's number.
};
// Only the NPU's code has a known form. For any other processor's, the result is empty.
KirinCode read_kirin_code(std::string_view bytes);

std::vector<Kernel> read_ascend_kernels(std::string_view partition);

// An input or an output of an Ascend model, as the runtime will report it.
struct SummaryTensor {
  bool is_input = false;
  std::string_view name;
  std::uint32_t format = 0;  // These two are numbered as in the runtime's API, not as in the graph.
  std::uint32_t type = 0;
  std::vector<std::int64_t> shape;
};
std::vector<SummaryTensor> read_ascend_summary(std::string_view partition);

// One of the models that an Ascend flow model joins.
struct SubModel {
  std::string_view name;
  std::string_view engine;
  std::string_view bytes;  // An offline model, or a user-defined function in another format.
};
SubModel read_sub_model(std::string_view partition);

}  // namespace formats::om
