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
  bool refused = false;  // The error is the converter's answer to this graph,
  bool lacking = false;  // or says that there is no such variant of it.
  std::filesystem::path log;
  bool cached = false;
};

// A converter that cannot be installed is a UserError, and a source that ONNX Runtime cannot run a
// ModelFailure. A converter that fails is the PortFiles's error.
PortFiles convert_model(const Order& order, double limit_s, const Control& control);

// Takes the files and the log of a script that ran in `folder` into the cache.
PortFiles keep_port(const Order& order, const Json& report, const std::filesystem::path& folder);

// The report of converters/ranking.py, which is the same for all targets. A failure is a UserError.
Json rank_layers(const Order& order, double limit_s, const Control& control);

// The cures that got this order through before, so that they need not be found again.
std::vector<Cure> recall_cures(const Order& order);
void keep_cures(const Order& order);

}  // namespace nngauge
