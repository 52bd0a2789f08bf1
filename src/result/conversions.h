// The findings of `convert`.
#pragma once

#include "result/divergence.h"
#include "result/mixing.h"
#include "result/refusal.h"
#include "result/run.h"
#include "result/target.h"

namespace nngauge {

// An input or output of a converted model, beside the source's.
struct EndChange {
  std::string source;
  std::string name;
  Shape source_shape;
  Shape shape;
  std::vector<std::string> steps;  // How the source's values become this one's.
};
NNGAUGE_JSON_DECLARE(EndChange);

struct Conversion {
  Target target = Target::onnx;
  Variant variant = Variant::fp32;
  std::vector<std::string> files;  // Empty where the converter failed.
  Notes steps;                     // What was done to the graph on the way.
  std::optional<std::string> log;
  bool cached = false;
  std::vector<EndChange> inputs;
  std::vector<EndChange> outputs;
  std::optional<Culprit> first;  // Of a wrong one.
  std::vector<Rewrite> rewrites;
  std::optional<Refusal> refusal;
  std::optional<CalibrationCounts> calibration;
  std::optional<std::vector<std::string>> kept_in_float;  // Of a mixed one: the source's nodes.
  std::optional<Mixing> mixing;
};
NNGAUGE_JSON_DECLARE(Conversion);

struct Conversions : Run {
  std::vector<Conversion> conversions;  // One for each case.
};
NNGAUGE_JSON_DECLARE(Conversions);

}  // namespace nngauge
