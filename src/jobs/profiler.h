#pragma once

#include <set>

#include "inputs/feed.h"
#include "measure/runner.h"

namespace nngauge {

// One model, loaded twice: with its profiler on, and off. The two take turns, so that the
// difference between them is the profiler's cost and not the machine's drift.
class Profiler {
 public:
  Profiler(const LoadSettings& settings, const Feed& feed, const Isolation& isolation,
           const Control& control);

  void take_turns();
  [[nodiscard]] bool has_enough() const;
  // After at least one turn.
  Profile finish();

 private:
  LoadSettings settings_;
  Notes notes_;
  Runner plain_;
  Runner observed_;
  std::vector<double> plain_ms_;
  int runs_ = 1;           // Of `observed_`, from its cold one on.
  std::set<int> counted_;  // The warm ones among them.
};

}  // namespace nngauge
