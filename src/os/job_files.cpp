#include "os/job_files.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <mutex>

#include "base/error.h"
#include "os/files.h"

namespace nngauge::os {
namespace fs = std::filesystem;
namespace {

struct Registry {
  std::mutex mutex;
  std::vector<JobFiles*> all;
};

Registry& registry() {
  static Registry only;
  return only;
}

thread_local JobFiles* own_files = nullptr;
std::atomic<unsigned> zeroed_pages;

template <class Act>
void for_this_job(const Act& act) {
  const std::scoped_lock lock(registry().mutex);
  if (own_files != nullptr) return act(*own_files);
  std::for_each(registry().all.begin(), registry().all.end(), [&](auto* files) { act(*files); });
}

std::string refusal(const fs::path& path) {
  return fmt::format(
      "{}: this command reads that file, so it is not overwritten. Choose another name.",
      path.string());
}

void on_bus_error(int signal, siginfo_t* info, void*) {
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  char* const start =
      static_cast<char*>(info->si_addr) - (reinterpret_cast<std::uintptr_t>(info->si_addr) % page);
  if (info->si_code == BUS_ADRERR &&
      mmap(start, page, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) {
    ++zeroed_pages;
    return;
  }
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

std::optional<FileStamp> stamp_of(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  const auto ns = [](const timespec& time) { return time.tv_sec * 1'000'000'000LL + time.tv_nsec; };
  return FileStamp{
      {status.st_dev, status.st_ino}, status.st_size, ns(status.st_mtim), ns(status.st_ctim)};
}

JobFiles::JobFiles(const std::vector<std::string>& destinations) : zeroed_before_(zeroed_pages) {
  for (const std::string& path : destinations) {
    if (const auto stamp = stamp_of(path)) destinations_.push_back(*stamp);
  }
  const std::scoped_lock lock(registry().mutex);
  registry().all.push_back(own_files = this);
}

JobFiles::~JobFiles() {
  const std::scoped_lock lock(registry().mutex);
  std::erase(registry().all, this);
  own_files = nullptr;
}

std::vector<std::string> JobFiles::changed() const {
  const std::scoped_lock lock(registry().mutex);
  std::vector<std::string> paths;
  for (const auto& [path, stamp] : read_) {
    // One that is gone, as temporary ones are, has given nothing else than it did at first.
    if (stamp_of(path).value_or(stamp) != stamp) paths.push_back(path);
  }
  // A disk that fails to give a page looks the same.
  if (paths.empty() && zeroed_pages != zeroed_before_) paths.emplace_back("a file that was open");
  return paths;
}

void note_input(const fs::path& path) {
  const auto stamp = stamp_of(path);
  if (!stamp) return;
  for_this_job([&](JobFiles& files) {
    for (const FileStamp& destination : files.destinations_) {
      if (destination.identity == stamp->identity) throw WritesItsInput(refusal(path));
    }
    files.read_.try_emplace(path, *stamp);
    files.identities_.insert(stamp->identity);
  });
}

Bytes map_input(const fs::path& path) {
  note_input(path);
  return map_file(path);
}

void require_unchanged(const fs::path& path) {
  for_this_job([&](const JobFiles& files) {
    const auto found = files.read_.find(path);
    if (found != files.read_.end() && stamp_of(path) != found->second)
      fail("{}", change_text(path));
  });
}

void require_unread(const fs::path& path) {
  const auto stamp = stamp_of(path);
  for_this_job([&](const JobFiles& files) {
    if (stamp && files.identities_.contains(stamp->identity)) fail("{}", refusal(path));
  });
}

std::string change_text(const std::string& path) {
  return path +
         " changed while the job read it, so no figure can be given for it. Run the job again.";
}

void survive_cut_files() {
  struct sigaction action{};
  action.sa_sigaction = on_bus_error;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, nullptr);
}

}  // namespace nngauge::os
