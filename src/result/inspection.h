#pragma once

#include "graph/om.h"
#include "tensor/model_info.h"

namespace nngauge {

struct Inspection {
  std::string model;
  std::string format;  // "onnx", "ncnn", "mnn", "tflite", "ms", "mindir", "om"
  std::string backend;
  std::string sha256;
  std::uint64_t size_bytes = 0;    // With its companion files.
  ModelInfo info;                  // In JSON its keys stand beside those above.
  std::optional<OmModel> om;       // Its keys too. Reports read `info` above, never om->info.
  std::optional<Storage> weights;  // In place of info's; empty where the file does not show it.
};
NNGAUGE_JSON_DECLARE(Inspection);

}  // namespace nngauge
