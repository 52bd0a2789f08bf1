// A model file, and what it declares.
#pragma once

#include <map>
#include <set>

#include "backend/formats.h"
#include "base/error.h"
#include "graph/om.h"

namespace nngauge {

struct Model {
  std::string path;
  ModelFormat format;
  std::string sha256;
  std::uint64_t size_bytes = 0;  // With its companion files.
  std::map<std::string, std::string> companion_sha256;
  ModelInfo info;
  std::optional<OmModel> om;
  std::optional<Failure> failure;  // Why `info` is empty; it does not name the file.
  std::set<std::string> length_inputs;
  // What `info` was read with. Every load of the model has these too.
  std::map<std::string, std::string> choices;
  std::map<std::string, Layout> layouts;

  // Of a port that this job made: the limits of its variant, why checking it proves nothing, and
  // the samples that its calibration saw.
  LimitRow made_for = LimitRow::fp32;
  std::optional<Message> doubt;
  std::set<std::size_t> calibrated_on;

  [[nodiscard]] std::string backend() const { return std::string(format.backend); }
  [[nodiscard]] bool is_onnx() const { return format.name == "onnx"; }
  [[nodiscard]] bool has_signatures() const { return format.name == "tflite"; }

  [[nodiscard]] std::set<std::string> end_names() const {
    std::set<std::string> names;
    for (const auto* const ends : {&info.inputs, &info.outputs}) {
      for (const TensorInfo& end : *ends) names.insert(end.name);
    }
    return names;
  }

  // Empty where the file does not show it.
  [[nodiscard]] std::optional<Storage> stored_weights() const {
    if (failure || (om && !om->shows_weights)) return std::nullopt;
    return info.weights;
  }

  void require_readable() const {
    if (failure) raise(*failure);
  }
};

}  // namespace nngauge
