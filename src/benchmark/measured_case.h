// A case while its group is measured and checked.
#pragma once

#include "benchmark/benchmark.h"

namespace nngauge {

struct MeasuredCase {
  std::size_t index = 0;
  const Case* of = nullptr;
  CaseResult* result = nullptr;
  Feed feed;
  Measurement measurement;

  // Of its first round, which it must have.
  [[nodiscard]] const Remarks& remarks() const {
    return measurement.rounds.front().closing.remarks;
  }
};

// A generous guess at a worker's memory.
double needed_mb(const Model& model, const Feed& feed);

// How many times over the cores and the memory hold work that takes `threads` and `mb`. At least 1.
std::size_t room_for(int threads, double mb, const Conditions& conditions);

// Without the option that dumps layers.
FedCase for_timing(const Case& one, const Feed& feed);

// Says how long the samples after the first will take, if that is long.
void announce_samples(const std::vector<MeasuredCase>& group, std::size_t samples,
                      const Control& control);

// One step of a case that has not failed yet. What goes wrong in it is that case's error.
bool attempt(CaseResult& result, const std::function<void()>& step);

}  // namespace nngauge
