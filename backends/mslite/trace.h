#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "nngauge/values.hpp"

namespace mslite {

// The kernels of one run. The runtime calls back from threads of its own, one kernel at a time,
// and the host may be called only from the host's thread: so they are kept until the run ends.
struct Trace {
  using Clock = std::chrono::steady_clock;

  struct Output {
    nng::TensorInfo info;
    std::vector<std::byte> data;  // Empty unless `with_data`.
  };

  struct Kernel {
    Clock::time_point start;
    Clock::time_point end;
    std::string name;
    std::string type;
    std::vector<Output> outputs;

    // The kernel that stands for all that a delegate took over has no operator type.
    [[nodiscard]] bool is_delegated() const { return type == "NONE" || type.empty(); }
  };

  bool with_data = false;
  std::vector<Kernel> kernels;
  Clock::time_point started;

  void begin_kernel() { started = Clock::now(); }
  Kernel& end_kernel(std::string_view name, std::string_view type) {
    const Clock::time_point end = Clock::now();
    kernels.push_back({started, end, std::string(name), std::string(type)});
    return kernels.back();
  }
};

}  // namespace mslite
