// The cases of a search, each with its latest measurement. docs/porting.md describes the stages.
#pragma once

#include "jobs/campaign.h"

namespace nngauge {

// What a winner may take at most.
struct Budget {
  std::optional<double> memory_mb;
  std::optional<double> size_mb;
};

struct Heat {
  Fate fate = Fate::screened;  // Of those who finish it.
  int rounds = 0;
  double time_s = 0;
};

class Race {
 public:
  using Field = std::vector<std::size_t>;  // Indexes into `cases`.

  // The campaign's schedule gives only the seed.
  Race(const Campaign& campaign, const Budget& budget, Feeds& feeds, Runtimes& runtimes)
      : campaign_(campaign), budget_(budget), feeds_(feeds), runtimes_(runtimes) {}

  // Checks and times new cases, and returns them.
  Field enter(const std::vector<Entry>& entries, const Heat& heat, const Control& control);
  // Times known ones again, in fresh processes, and forgets their earlier times.
  void rerun(const Field& field, const Heat& heat, const Control& control);

  void retire(std::size_t index, Fate fate) { fates_[index] = fate; }
  // Those that can still win, the fastest first.
  [[nodiscard]] Field standing(Fate at_least = Fate::screened) const;
  // Those among them that take at most `ratio` times as long as the first.
  [[nodiscard]] Field leaders(double ratio, std::size_t most, Fate at_least = Fate::screened) const;

  [[nodiscard]] const Entry& entry(std::size_t index) const { return entries_[index]; }
  [[nodiscard]] const std::vector<Case>& cases() const { return cases_; }
  [[nodiscard]] const std::vector<Fate>& fates() const { return fates_; }

 private:
  void measure(Field field, const Heat& heat, bool checked, const Control& control);
  [[nodiscard]] Fate fate_of(Case& item, Fate finished) const;

  Campaign campaign_;
  Budget budget_;
  Feeds& feeds_;
  Runtimes& runtimes_;
  std::vector<Entry> entries_;
  std::vector<Case> cases_;
  std::vector<Fate> fates_;
  std::optional<std::size_t> anchor_;  // Runs in every heat, so that all ratios have one base.
};

// Of `field`, in order, those that no earlier one matches in error, memory, size and load time.
Race::Field front_of(const std::vector<Case>& cases, const Race::Field& field);

}  // namespace nngauge
