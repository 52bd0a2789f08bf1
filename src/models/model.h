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

  // Of a port that this job made: the limits of its variant, and why checking it proves nothing.
  LimitRow made_for = LimitRow::fp32;
  std::optional<Message> doubt;

  [[nodiscard]] std::string backend() const { return std::string(format.backend); }
  [[nodiscard]] bool is_onnx() const { return format.name == "onnx"; }

  void require_readable() const {
    if (failure) raise(*failure);
  }
};

}  // namespace nngauge
