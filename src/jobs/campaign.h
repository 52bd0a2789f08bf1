// Takes a list of cases through measuring, checking and ranking, a group at a time.
#pragma once

#include "accuracy/judge.h"
#include "jobs/dumper.h"
#include "jobs/feeds.h"
#include "jobs/runtimes.h"
#include "result/result.h"

namespace nngauge {

// A case to be measured.
struct Entry {
  const Model* model = nullptr;
  LoadSettings settings;
  std::size_t shape_set = 0;
};

struct Campaign {
  Schedule schedule;  // Its time is for all groups together.
  Isolation isolation;
  Judging judging;
  const Model* reference = nullptr;
  Dumper* dumper = nullptr;
  // A group repeats its schedule, up to so many times in all, while its measurements want more.
  int max_batches = 1;
  std::function<bool(const std::vector<Measurement>&)> wants_more;
};

// Gives `run` one case for each entry, the ranking, and the method but for its reference.
void conduct(const Campaign& campaign, const std::vector<Entry>& entries, Feeds& feeds,
             Runtimes& runtimes, const Control& control, Run& run);

}  // namespace nngauge
