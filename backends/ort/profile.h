#pragma once

#include <functional>

#include "nngauge/plugin.hpp"

namespace nng::ort {

struct Execution {
  std::string name;
  std::string type;
  std::int64_t start_us;
  std::int64_t duration_us;
  std::size_t inputs;
  std::vector<TensorInfo> outputs;
};

// What the profiler adds to an operator's time. It describes each input and output as text before
// it stops the clock.
struct ProfilerCost {
  double fixed_us = 0;
  double per_tensor_us = 0;
  double least_us = 0;  // What an operator with nothing to do takes, with the profiler off.
};

// Reads a file of ONNX Runtime's profiler.
void for_each_run(const std::string& path,
                  const std::function<void(const std::vector<Execution>&)>& use);

// Reports the operators in such a file without that cost, and returns how many runs it holds.
int report_profile(const Host& host, const std::string& path, const ProfilerCost& cost);

}  // namespace nng::ort
