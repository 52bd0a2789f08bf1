// Converts an ONNX model, and keeps each result in the cache under the hash of all that shaped it.
#pragma once

#include <filesystem>
#include <map>

#include "base/control.h"
#include "convert/targets.h"
#include "tensor/tensor.h"

namespace nngauge {

// The inputs that int8 is calibrated on, read one at a time.
struct Calibration {
  std::size_t count = 0;
  std::string sha256;
  std::function<std::vector<Tensor>(std::size_t)> sample;
};

struct Order {
  std::filesystem::path source;
  std::string source_sha256;  // With its external data.
  std::uint64_t size_bytes = 0;
  Target target = Target::onnx;
  Variant variant = Variant::fp32;
  std::map<std::string, Shape> shapes;  // Of the inputs that are to be fixed.
  std::vector<TensorInfo> exposed;      // Inner float32 tensors that become outputs too.
  Calibration calibration;
  std::vector<std::filesystem::path> source_files;  // With its external data.
  std::map<std::string, Layout> layouts;            // What --layout states.
};

struct PortFiles {
  std::vector<std::filesystem::path> files;  // The model first; none after an error.
  std::vector<std::string> steps;
  std::optional<std::string> error;
  std::filesystem::path log;
  bool cached = false;
};

// A converter that cannot be installed is a UserError; one that fails is the PortFiles's error.
PortFiles convert_model(const Order& order, double limit_s, const Control& control);

}  // namespace nngauge
