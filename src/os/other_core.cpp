#include "os/other_core.h"

#include <sched.h>

namespace nngauge::os {

int current_core() { return sched_getcpu(); }

void leave_core(int core) {
  cpu_set_t usable;
  if (core != current_core() || sched_getaffinity(0, sizeof usable, &usable) != 0) return;
  cpu_set_t others = usable;
  CPU_CLR(core, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0)
    sched_setaffinity(0, sizeof usable, &usable);
}

}  // namespace nngauge::os
