// The way to a Worker: a child process, or a call in this process.
#pragma once

#include <memory>

#include "base/control.h"
#include "os/descriptor.h"

namespace nngauge {

struct Packet;

class Link {
 public:
  virtual ~Link() = default;

  // A crash, or no reply within `limit_s`, is a UserError.
  virtual Packet ask(Packet request, double limit_s) = 0;

  // The worker uses no CPU from now until the next request. False if that could not be had.
  virtual bool rest() = 0;
};

// For a program that the kernel cannot start by itself: the words that start it, through its own
// loader or an emulator. Call this before the first link.
void start_workers_with(std::vector<std::string> words);

// What the runtime prints goes to `log`, which like `control` must outlive the link.
std::unique_ptr<Link> link_to_process(const os::Descriptor& log, const Control& control);
std::unique_ptr<Link> link_in_process(const os::Descriptor& log);

}  // namespace nngauge
