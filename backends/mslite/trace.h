#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "nngauge/values.hpp"

namespace mslite {

// The kernels of one run. The runtime reports them from its own threads, but the host may be called
// only from the host's thread. So they are kept here until the run ends.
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

    // The operators that a delegate took over appear as one kernel with no type.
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
