// The thread that measures, and the cores that it runs on.
#pragma once

#include <pthread.h>

#include <functional>
#include <vector>

namespace nngauge::os {

// Those that this thread may use.
std::vector<int> usable_cores();

// While it lives, this thread keeps to `cores`, and so do the workers and thread pools that it
// starts or has started. An empty list changes nothing; a refusal is a UserError.
class Pinning {
 public:
  explicit Pinning(const std::vector<int>& cores);
  ~Pinning();
  Pinning(const Pinning&) = delete;
  Pinning& operator=(const Pinning&) = delete;

 private:
  std::vector<int> before_;
};

// With the stack of a main thread, on which runtimes count; musl's default is far smaller.
class JobThread {
 public:
  explicit JobThread(std::function<void()> work);
  // Waits for the work to end.
  ~JobThread();
  JobThread(const JobThread&) = delete;
  JobThread& operator=(const JobThread&) = delete;

 private:
  std::function<void()> work_;
  pthread_t thread_{};
};

}  // namespace nngauge::os
