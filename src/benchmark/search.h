// The search of `tune`: which of these files, with which settings, is the fastest that is right.
#pragma once

#include "benchmark/race.h"

namespace nngauge {

struct SearchSettings {
  double time_s = 30;
  std::vector<int> threads;  // Empty for 1, 2, 4 and 8, as far as there are cores.
  Budget budget;
  std::vector<Device> devices;  // Empty for those that need not be asked for by name.
  std::vector<BackendOption> options;
};

std::vector<int> thread_counts(const SearchSettings& settings, const Conditions& conditions);

// The first model is the file as given, and the reference of `benchmarking`. A search that is
// cancelled keeps the stages that it finished, and names no winner. Under emulation it ends
// after the checks of the first stage.
Tuning search(const std::vector<const Model*>& models, const SearchSettings& settings,
              const BenchmarkSettings& benchmarking, Inputs& inputs, const Control& control);

}  // namespace nngauge
