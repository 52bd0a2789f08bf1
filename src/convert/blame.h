// Finds the nodes that a port fails for, by having the converter try parts of the graph.
// converters/blame.py cuts and converts; here the ports of the parts are run.
#pragma once

#include "base/control.h"
#include "convert/order.h"
#include "result/refusal.h"

namespace nngauge {

// A part of the source, its port, and an input for both.
struct PartFiles {
  std::string source;
  std::string port;
  std::string inputs;
};

struct PartOutcome {
  bool ran = false;
  std::optional<std::string> error;  // If it does not run, or is wrong.
  std::optional<double> rel_l2;      // Of its worst output.
};
using PartCheck = std::function<PartOutcome(const PartFiles&)>;

struct Blame {
  Refusal refusal;
  std::vector<Cure> cures;  // Each got one of the failing parts through.
};

// `suspects` are tensors of the source, whose nodes are tried first.
Blame blame_nodes(const Order& order, PortStage stage, const std::vector<std::string>& suspects,
                  const PartCheck& check, double limit_s, const Control& control);

}  // namespace nngauge
