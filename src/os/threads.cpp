#include "os/threads.h"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <numeric>

#include "base/error.h"

namespace nngauge::os {
namespace fs = std::filesystem;
namespace {

std::string name_of_thread(const fs::path& task) {
  std::string name;
  std::getline(std::ifstream(task / "comm"), name);
  return name;
}

// A pool outlives the model that it was started for. Its threads bear their starter's name, which
// tells them from those of an app's user interface.
bool keep_to(const std::vector<int>& cores) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (const int core : cores) CPU_SET(core, &set);
  if (sched_setaffinity(0, sizeof set, &set) != 0) return false;
  const std::string own = name_of_thread("/proc/thread-self");
  std::error_code ignored;
  for (const fs::path& task : fs::directory_iterator("/proc/self/task", ignored)) {
    if (!own.empty() && name_of_thread(task) == own) {
      sched_setaffinity(std::stoi(task.filename()), sizeof set, &set);
    }
  }
  return true;
}

}  // namespace

std::vector<int> usable_cores() {
  std::vector<int> cores(static_cast<std::size_t>(sysconf(_SC_NPROCESSORS_CONF)));
  std::iota(cores.begin(), cores.end(), 0);
  if (cpu_set_t set; sched_getaffinity(0, sizeof set, &set) == 0) {
    cores.clear();
    for (int core = 0; core < CPU_SETSIZE; ++core) {
      if (CPU_ISSET(core, &set)) cores.push_back(core);
    }
  }
  return cores;
}

Pinning::Pinning(const std::vector<int>& cores) {
  if (cores.empty()) return;
  before_ = usable_cores();
  // The kernel drops the cores that are off or forbidden, and fails only if none is left.
  if (keep_to(cores) && usable_cores() == cores) return;
  keep_to(before_);
  fail("the system does not let it keep to cores {}. Give other --cores.", fmt::join(cores, ","));
}

Pinning::~Pinning() {
  if (!before_.empty()) keep_to(before_);
}

JobThread::JobThread(std::function<void()> work) : work_(std::move(work)) {
  const auto run = [](void* self) -> void* {
    pthread_setname_np(pthread_self(), "nngauge-job");
    static_cast<JobThread*>(self)->work_();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, std::size_t{8} << 20);
  const int error = pthread_create(&thread_, &attributes, run, this);
  pthread_attr_destroy(&attributes);
  if (error != 0) fail("cannot start a thread: {}.", std::generic_category().message(error));
}

JobThread::~JobThread() { pthread_join(thread_, nullptr); }

}  // namespace nngauge::os
