#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "os/descriptor.h"

namespace nngauge::os {

// A program, found along the PATH. It is in a process group of its own, so that
// Ctrl-C reaches the parent alone, and it is killed with this object.
class Child {
 public:
  // Its standard output and error go to `log`.
  Child(std::vector<std::string> arguments, const Descriptor& log);
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  // The parent's end of a socket whose other end the child gets from join_parent. Once only.
  Descriptor take_socket() { return std::move(socket_); }

  // Returns when none of its threads runs any more.
  void freeze() const;
  void thaw() const;

  // Ends it if it has not ended by itself, and says how: "was killed by SIGSEGV (...)".
  std::string finish();

  // Waits for its end, and gives its exit status, or -1 after a signal. `while_waiting` is called
  // every few tens of milliseconds, and may throw to give up.
  int wait(const std::function<void()>& while_waiting);

 private:
  pid_t pid_ = 0;
  Descriptor socket_;
};

struct Ending {
  int status = 0;
  std::string printed;  // Standard output and error, merged.
};
Ending run_program(std::vector<std::string> arguments, const std::function<void()>& while_waiting);

// For a Child that is not nngauge itself: these arguments start it so that it dies, with all that
// it has started, when this process does.
std::vector<std::string> tied_to_parent(std::vector<std::string> arguments);

// Along the PATH.
std::optional<std::filesystem::path> find_program(const std::string& name);

// In a Child: makes sure that it dies with its parent and leaves no core file.
Descriptor join_parent();

// Waits until the other threads of this process use no CPU. False if they still do after `limit`.
bool wait_until_idle(std::chrono::milliseconds limit);

}  // namespace nngauge::os
