// Carries the page's messages over HTTP, on loopback.
#pragma once

#include "service/command.h"

namespace nngauge {

struct ServeSettings {
  std::string folder = ".";
  int port = 0;
  std::uint64_t max_upload_mb = 2048;
};

// It is no job, so it has no `declare`, and its flags come from serve_flags.
Command serve_command();
Flags serve_flags(ServeSettings& settings);

// Changes to the folder, prints the address, and returns after Ctrl-C.
void serve(const ServeSettings& settings);

}  // namespace nngauge
