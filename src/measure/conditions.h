// Where models run, and under which conditions.
#pragma once

#include <optional>
#include <vector>

#include "base/json_fwd.h"

namespace nngauge {

class Executor;
class Journal;

// Both belong to the front end, and outlive the job.
struct Site {
  Executor* remote = nullptr;  // Null for this machine.
  Journal* journal = nullptr;  // Null where a crash is not survived.
};

struct Conditions {
  bool in_process = false;
  double timeout_s = 120;           // For one step.
  std::vector<int> cores;           // In order; empty for all.
  std::optional<double> cool_to_c;  // Each round waits for this temperature.
  Site site;                        // Not in its JSON.

  // For what this machine does itself, even where the cases run on a device.
  [[nodiscard]] Conditions on_host() const {
    return {in_process && site.remote == nullptr, timeout_s, {}, {}, {nullptr, site.journal}};
  }
};
NNGAUGE_JSON_DECLARE(Conditions);

}  // namespace nngauge
