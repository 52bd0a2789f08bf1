// What a runner and its worker say to each other, and the form in which plans and measurements
// travel. A change to that form raises agent::protocol.
#pragma once

#include "base/json.h"
#include "measure/plan.h"

namespace nngauge {

enum class Step : std::uint8_t {
  probe,
  describe,
  open,
  load_model,
  init_tensors,
  run_model,
  get_result,
  turn,
  infer,
  stream,
  steps,
  outputs,
  inner_tensors,
  findings,
  unload
};
// Also the stage that an error names.
constexpr auto enum_names(Step) {
  return std::array{"Probe",    "Describe",    "LoadRuntime",  "LoadModel",  "InitTensors",
                    "RunModel", "GetResult",   "Warm runs",    "Sample run", "StartStream",
                    "Stream",   "ReadOutputs", "InnerTensors", "Findings",   "Unload"};
}

// A request's body has "step"; a failed reply's has "failure".
struct Packet {
  Json body = Json::object();
  std::vector<Tensor> tensors;
};

// The tensors' values are not copied.
std::vector<Bytes> encode(const Packet& message);
Packet decode(const std::vector<Bytes>& parts);

// A damaged file is a UserError.
Json read_cbor(const std::filesystem::path& file);
void write_cbor(const std::filesystem::path& file, const Json& json);

NNGAUGE_JSON_DECLARE(Plan);
NNGAUGE_JSON_DECLARE(OperatorEvent);
NNGAUGE_JSON_DECLARE(Measurement);
NNGAUGE_JSON_DECLARE(Artifact);
NNGAUGE_JSON_DECLARE(Remarks);

}  // namespace nngauge
