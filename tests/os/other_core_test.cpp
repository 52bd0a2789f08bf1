#include "os/other_core.h"

#include <gtest/gtest.h>

#include "os/threads.h"

namespace nngauge::os {
namespace {

// A worker that such a thread starts inherits its cores.
TEST(OtherCore, TheWorkKeepsAllTheCoresOfItsStarter) {
  for (int trial = 0; trial < 20; ++trial)
    EXPECT_EQ(start_on_other_core(usable_cores).get(), usable_cores());
}

TEST(OtherCore, TheWorkStaysOnTheOnlyCoreThatIsAllowed) {
  const int only = usable_cores().back();
  const Pinning pinning({only});
  EXPECT_EQ(start_on_other_core(current_core).get(), only);
}

}  // namespace
}  // namespace nngauge::os
