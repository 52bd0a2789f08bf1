// Takes a list of cases through measuring, checking and ranking, a group at a time.
#pragma once

#include "benchmark/dump.h"
#include "inputs/inputs.h"
#include "measure/batches.h"
#include "models/case.h"
#include "result/run.h"
#include "tasks/check.h"

namespace nngauge {

struct BenchmarkSettings {
  Schedule schedule;  // Its time is for all groups together.
  Conditions conditions;
  Judging judging;
  Task* task = nullptr;
  const Model* reference = nullptr;
  bool check_comes_first = false;  // The reference may then run beside the cold stages of one case.
  bool limits_of_reference = false;  // How a case's own file is stored does not loosen them.
  bool all_samples = true;           // Else only the one that is timed is run.
  DumpFolder* dump = nullptr;
  Batches batches;
  // Sets the batches for each group, and makes the schedule's time the most that is spent.
  std::optional<double> resolve_percent;
};

struct Benchmarked {
  Run run;
  std::vector<Advice> advice;  // One for each case.
};

Benchmarked benchmark(const BenchmarkSettings& settings, const std::vector<Case>& cases,
                      Inputs& inputs, Runtimes& runtimes, const Control& control);

Method method_of(const BenchmarkSettings& settings);

// Makes the failure the case's error.
void give_up(CaseResult& result, const Failure& failure);

}  // namespace nngauge
