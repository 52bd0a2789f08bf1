// Starts short work on another core than the caller's. Left to itself, Linux may keep a new thread
// on its starter's core for 10 ms or more while another core idles.
#pragma once

#include <future>
#include <thread>

namespace nngauge::os {

int current_core();

// Moves this thread away if it is on that core. It keeps all the cores that it may use.
void leave_core(int core);

// For a caller that goes on working meanwhile.
template <class Work>
auto start_on_other_core(Work work) {
  auto started =
      std::async(std::launch::async, [work = std::move(work), starter = current_core()]() mutable {
        leave_core(starter);
        return work();
      });
  std::this_thread::yield();  // The new thread cannot move before it has run.
  return started;
}

}  // namespace nngauge::os
