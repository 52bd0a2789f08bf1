// Reads Huawei's offline models (.om, .omc), for Kirin and for Ascend, with no SDK.
#pragma once

#include "tensor/model_info.h"

namespace nngauge {

using OperatorCounts = std::map<std::string, std::int64_t>;

enum class OmFamily : std::uint8_t { mobile, ascend };
constexpr auto enum_names(OmFamily) { return std::array{"mobile", "ascend"}; }

// ai_cpu is the general-purpose core inside an Ascend chip. A model that is not compiled yet is
// undecided: the device chooses when it loads it.
enum class OmDevice : std::uint8_t { unknown, npu, cpu, gpu, ai_cpu, undecided };
constexpr auto enum_names(OmDevice) {
  return std::array{"unknown", "npu", "cpu", "gpu", "ai_cpu", "undecided"};
}

// Throughout, `kind` is the meaning of a numeric type in words, and sizes are in bytes.
struct OmHeader {
  OmFamily family = OmFamily::mobile;
  int version = 0;  // 1 or 2; 0 for a bare graph, which has no header.
  std::uint32_t model_type = 0;
  std::string kind;
  std::string name;
  std::uint32_t ir_version = 0;
  std::string platform_version;
  std::uint32_t platform_type = 0;
  bool encrypted = false;
};
NNGAUGE_JSON_DECLARE(OmHeader);

struct OmPartition {
  std::uint32_t type = 0;
  std::string kind;
  std::uint64_t size = 0;
  std::uint64_t offset = 0;  // In the file.
  std::uint32_t table = 0;   // An Ascend model has one more table for each compiled subgraph.
};
NNGAUGE_JSON_DECLARE(OmPartition);

struct OmSection {
  std::uint32_t type = 0;
  std::string kind;
  std::uint64_t size = 0;  // With its 8-byte head.
};
NNGAUGE_JSON_DECLARE(OmSection);

struct OmKernel {
  std::string name;
  std::uint64_t size = 0;
};
NNGAUGE_JSON_DECLARE(OmKernel);

// A part of the model that was compiled for one device.
struct OmTarget {
  std::string name;
  OmDevice device = OmDevice::unknown;
  std::optional<std::string> chip;
  std::optional<std::string> compiler_version;
  std::int64_t memory_bytes = 0;
  std::int64_t weight_bytes = 0;
  std::vector<OmSection> sections;            // Only Kirin's NPU code has them.
  std::map<std::string, std::int64_t> tasks;  // Kind to count.
  std::vector<OmKernel> kernels;              // Those whose code is in the file.
};
NNGAUGE_JSON_DECLARE(OmTarget);

// Operators that run in one place. Inputs, outputs and constants run nowhere, and are left out.
struct OmPart {
  std::string name;
  OmDevice device = OmDevice::unknown;
  std::string engine;  // The file's own word for the device, such as NPUCL; may be empty.
  OperatorCounts operators;
};
NNGAUGE_JSON_DECLARE(OmPart);

struct OmModel {
  // Its operators are the main graph's. Where only the header can be read, a note says why.
  ModelInfo info;

  OmHeader header;
  std::vector<OmPartition> partitions;
  OperatorCounts nested_operators;
  std::int64_t weight_bytes = 0;    // As stored, with padding.
  std::int64_t constant_bytes = 0;  // Of the constants that the graphs list, without padding.
  bool shows_weights = false;       // If not, `info.weights` says nothing. Not in its JSON.
  std::vector<OmPart> placement;
  std::vector<OmTarget> compiled_targets;  // Of a mobile model: one for each GraphOp.
  std::vector<OmTarget> ascend_targets;    // Of an Ascend model: one for each list of tasks.

  // Only some Ascend models have these: what the outputs were called before conversion, and the
  // inputs and outputs as the runtime will report them.
  std::vector<std::string> source_outputs;
  std::vector<TensorInfo> runtime_inputs;
  std::vector<TensorInfo> runtime_outputs;
};
// All but `info`, so that both can be merged into one object.
NNGAUGE_JSON_DECLARE(OmModel);

// Damage, and another format that is also called .om, is a UserError that starts with `file`.
OmModel read_om(const Bytes& bytes, const std::string& file);

}  // namespace nngauge
