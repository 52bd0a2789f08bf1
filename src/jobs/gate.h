// Says whether a new model is slower than the old one, or no longer gives its results.
#pragma once

#include "jobs/run.h"

namespace nngauge {

struct GateRequest {
  std::string old_path;  // Two models, two folders or two saved Results.
  std::string new_path;
  double threshold_percent = 5;
  bool strict = false;
  double time_s = 20;  // For one pair, at most.
  std::optional<std::string> device;
  std::vector<int> threads;
  std::vector<Precision> precisions;
  std::vector<std::string> options;
  DataRequest data;
  LimitOverrides limits;
  Isolation isolation;
};

bool is_saved_result(const std::string& path);

// Of two models or folders, measured in turns; and of two saved Results.
Result gate_models(const GateRequest& request, const Control& control);
Result gate_results(const GateRequest& request);

// From the ratio's interval alone.
GateVerdict speed_verdict(const std::optional<Interval>& interval, double threshold_percent);
// Gives each pair its verdict and reason, and the gate the worst of them.
void judge_pairs(Gate& gate, const std::vector<Case>& cases);

}  // namespace nngauge
