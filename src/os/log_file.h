// Keeps what a runtime prints away from the user's terminal.
#pragma once

#include <filesystem>

#include "os/descriptor.h"

namespace nngauge::os {

Descriptor create_log(const std::filesystem::path& path);

// While it lives, this process's standard output and error go to `log`.
class Redirect {
 public:
  explicit Redirect(const Descriptor& log);
  ~Redirect();
  Redirect(const Redirect&) = delete;
  Redirect& operator=(const Redirect&) = delete;

 private:
  Descriptor output_;
  Descriptor error_;
};

}  // namespace nngauge::os
