// A case while its group is at work.
#pragma once

#include "jobs/campaign.h"

namespace nngauge {

struct Member {
  std::size_t index = 0;
  const Entry* entry = nullptr;
  Case* item = nullptr;
  Feed feed;
  Measurement measurement;
};

// Without the option that dumps layers.
Workload workload_of(const Member& member);

void give_up(Case& item, const Failure& failure);

// One step of a case that has not failed yet. What goes wrong in it is that case's error.
bool attempt(Case& item, const std::function<void()>& step);

}  // namespace nngauge
