#include "os/log_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "base/error.h"

namespace nngauge::os {
namespace {

void point_streams_at(int output, int error) {
  std::fflush(nullptr);
  dup2(output, STDOUT_FILENO);
  dup2(error, STDERR_FILENO);
}

}  // namespace

Descriptor create_log(const std::filesystem::path& path) {
  Descriptor log(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600));
  if (!log)
    fail("{}: cannot write it: {}. Set TMPDIR to another place.", path.string(), last_error());
  return log;
}

Redirect::Redirect(const Descriptor& log)
    : output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)),
      error_(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0)) {
  point_streams_at(log.get(), log.get());
}

Redirect::~Redirect() { point_streams_at(output_.get(), error_.get()); }

}  // namespace nngauge::os
