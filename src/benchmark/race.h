// The cases of a search, each with its latest measurement. docs/porting.md describes the stages.
#pragma once

#include "benchmark/benchmark.h"
#include "result/tuning.h"

namespace nngauge {

// What a winner may take at most.
struct Budget {
  std::optional<double> memory_mb;
  std::optional<double> size_mb;
};

struct Stage {
  Fate fate = Fate::screened;  // Of the cases that finish it.
  int rounds = 0;
  double time_s = 0;
};

class Race {
 public:
  using Indexes = std::vector<std::size_t>;  // Into `results`.

  // Of the schedule in `settings`, only the seed is used.
  Race(const BenchmarkSettings& settings, const Budget& budget, Inputs& inputs, Runtimes& runtimes)
      : settings_(settings), budget_(budget), inputs_(inputs), runtimes_(runtimes) {}

  // Checks and times new cases, and returns them.
  Indexes enter(const std::vector<Case>& cases, const Stage& stage, const Control& control);
  // Times known ones again, in fresh processes, and forgets their earlier times.
  void rerun(const Indexes& chosen, const Stage& stage, const Control& control);
  void set_fate(std::size_t index, Fate fate) { fates_[index] = fate; }

  // Those that can still win, the fastest first.
  [[nodiscard]] Indexes remaining(Fate at_least = Fate::screened) const;
  // Those among them that take at most `ratio` times as long as the first.
  [[nodiscard]] Indexes leaders(double ratio, std::size_t most,
                                Fate at_least = Fate::screened) const;

  [[nodiscard]] const Case& case_at(std::size_t index) const { return cases_[index]; }
  [[nodiscard]] const Advice& advice(std::size_t index) const { return advice_[index]; }
  [[nodiscard]] const std::vector<CaseResult>& results() const { return results_; }
  [[nodiscard]] const std::vector<Fate>& fates() const { return fates_; }

 private:
  void measure(Indexes chosen, const Stage& stage, bool checked, const Control& control);
  [[nodiscard]] Fate fate_of(CaseResult& item, Fate finished) const;

  BenchmarkSettings settings_;
  Budget budget_;
  Inputs& inputs_;
  Runtimes& runtimes_;
  std::vector<Case> cases_;
  std::vector<CaseResult> results_;
  std::vector<Advice> advice_;
  std::vector<Fate> fates_;
  std::optional<std::size_t> base_;  // Runs in every stage, so that all ratios are to one case.
};

// Of `order`, those that no earlier one matches in error, memory, size and load time.
Race::Indexes front_of(const std::vector<CaseResult>& results, const Race::Indexes& order);

}  // namespace nngauge
