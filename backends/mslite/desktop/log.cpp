#include "log.h"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>
#include <string_view>
#include <vector>

// What we use of glog 0.4, which the wheel holds under another namespace and without its headers.
#pragma GCC visibility push(default)
namespace mindspore_private {
class LogSink {  // NOLINT(misc-use-internal-linkage): the library's own.
 public:
  virtual ~LogSink();
  virtual void send(int severity, const char* path, const char* file, int line,
                    const struct tm* time, const char* message, std::size_t length) = 0;
  virtual void WaitTillSent();
};
void AddLogSink(LogSink* sink);
void RemoveLogSink(LogSink* sink);
void SetLogDestination(int severity, const char* path);
}  // namespace mindspore_private
namespace fLB {
extern bool FLAGS_logtostderr;
}
namespace fLI {
extern std::int32_t FLAGS_stderrthreshold;
}
extern "C" void mindspore_log_init();
#pragma GCC visibility pop

namespace mslite {
namespace {

constexpr int error_severity = 2;
constexpr int fatal_severity = 3;
constexpr std::size_t most_errors = 3;

// The runtime logs these as errors even for a model that works.
constexpr std::array<std::string_view, 1> false_errors{"prim is nullptr"};

// A line is "[ERROR] LITE(pid,thread,program):time [file:line] function] text".
std::string_view text_of(std::string_view line) {
  for (int bracket = 0; bracket < 3; ++bracket) {
    const std::size_t end = line.find("] ");
    if (end != std::string_view::npos) line.remove_prefix(end + 2);
  }
  line = line.substr(0, line.find('\n'));
  return line.substr(0, line.find_last_not_of(". !") + 1);
}

// A missing operator is the commonest cause, so it gets plain words. Its name and type follow.
std::string plainly(std::string_view text) {
  constexpr std::string_view no_kernel = "FindBackendKernel return nullptr";
  if (!text.starts_with(no_kernel)) return std::string(text);
  return "it has no kernel for an operator or its data type" +
         std::string(text.substr(no_kernel.size()));
}

class Log final : mindspore_private::LogSink {
 public:
  Log() {
    reinterpret_cast<void (*)()>(dlsym(RTLD_NEXT, "mindspore_log_init"))();
    if (std::getenv("GLOG_v") == nullptr) {
      // When glog does not log to standard error, it writes files, unless their names are empty.
      for (int severity = 0; severity <= fatal_severity; ++severity) {
        mindspore_private::SetLogDestination(severity, "");
      }
      fLB::FLAGS_logtostderr = false;
      fLI::FLAGS_stderrthreshold = fatal_severity;
    }
    mindspore_private::AddLogSink(this);
  }
  ~Log() override { mindspore_private::RemoveLogSink(this); }
  Log(const Log&) = delete;
  Log& operator=(const Log&) = delete;

  std::vector<std::string> take() {
    const std::scoped_lock lock(mutex_);
    return std::move(errors_);
  }

 private:
  void send(int severity, const char*, const char*, int, const struct tm*, const char* message,
            std::size_t length) override {
    const std::string_view text = text_of({message, length});
    const auto begins = [&](std::string_view start) { return text.starts_with(start); };
    if (severity < error_severity) return;
    if (std::any_of(false_errors.begin(), false_errors.end(), begins)) return;
    const std::scoped_lock lock(mutex_);
    if (errors_.size() < most_errors) errors_.push_back(plainly(text));
  }

  std::mutex mutex_;
  std::vector<std::string> errors_;
};

Log& the_log() {
  static Log log;
  return log;
}

}  // namespace

void restart_log() { the_log().take(); }

std::string logged_errors() {
  std::string joined;
  for (const std::string& error : the_log().take()) joined += (joined.empty() ? "" : "; ") + error;
  return joined;
}

}  // namespace mslite

// The runtime calls this when it is loaded, and again for every model and conversion. Its own
// version sends the log back to standard error each time, so this one is defined in its place.
void mindspore_log_init() { mslite::the_log(); }
