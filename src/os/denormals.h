#pragma once

#include <cstdint>

namespace nngauge::os {

// While it lives, this thread's arithmetic flushes denormals to zero, as most runtimes arrange by
// themselves. Afterwards the thread is as it was, whatever a runtime did to it meanwhile.
class FlushDenormals {
 public:
  FlushDenormals();
  ~FlushDenormals();
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  std::uint64_t saved_;
};

}  // namespace nngauge::os
