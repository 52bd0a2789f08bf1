// Where models run, and under which conditions.
#pragma once

#include <optional>
#include <vector>

#include "base/device.h"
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
  // In place of timeout_s on an NPU, where one inference has taken over two minutes.
  std::optional<double> npu_timeout_s;

  [[nodiscard]] double timeout_on(Device device) const {
    return device == Device::npu ? npu_timeout_s.value_or(timeout_s) : timeout_s;
  }

  // For what this machine does itself, even where the cases run on a device.
  [[nodiscard]] Conditions on_host() const {
    return {in_process && site.remote == nullptr,
            timeout_s,
            {},
            {},
            {nullptr, site.journal},
            npu_timeout_s};
  }
};
NNGAUGE_JSON_DECLARE(Conditions);

}  // namespace nngauge
