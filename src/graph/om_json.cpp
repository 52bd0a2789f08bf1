#include "base/json.h"
#include "graph/om.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(OmHeader, family, version, model_type, kind, name, ir_version, platform_version,
                    platform_type, encrypted);
NNGAUGE_JSON_DEFINE(OmPartition, type, kind, size, offset, table);
NNGAUGE_JSON_DEFINE(OmSection, type, kind, size);
NNGAUGE_JSON_DEFINE(OmKernel, name, size);
NNGAUGE_JSON_DEFINE(OmTarget, name, device, chip, compiler_version, memory_bytes, weight_bytes,
                    sections, tasks, kernels);
NNGAUGE_JSON_DEFINE(OmPart, name, device, engine, operators);
NNGAUGE_JSON_DEFINE(OmModel, header, partitions, nested_operators, weight_bytes, constant_bytes,
                    placement, compiled_targets, ascend_targets, source_outputs, runtime_inputs,
                    runtime_outputs);

}  // namespace nngauge
