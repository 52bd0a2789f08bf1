// Converts an ONNX model, and keeps each result in the cache under the hash of all that shaped it.
#pragma once

#include "base/control.h"
#include "base/message.h"
#include "convert/order.h"
#include "result/refusal.h"

namespace nngauge {

struct PortFiles {
  std::vector<std::filesystem::path> files;  // The model first; none after an error.
  Notes steps;
  std::vector<Rewrite> rewrites;
  std::optional<std::string> error;
  bool refused = false;  // The error is the converter's answer to this graph.
  std::filesystem::path log;
  bool cached = false;
};

// A converter that cannot be installed is a UserError, and a source that ONNX Runtime cannot run a
// ModelFailure. A converter that fails is the PortFiles's error.
PortFiles convert_model(const Order& order, double limit_s, const Control& control);

// The cures that got this order through before, so that they need not be found again.
std::vector<Cure> recall_cures(const Order& order);
void keep_cures(const Order& order);

}  // namespace nngauge
