#include <gtest/gtest.h>

#include "diverge/blame.h"

namespace nngauge {
namespace {

Trace three_layers() {
  Trace trace;
  for (const float value : {1.0F, 10.0F, 100.0F}) {
    trace.push_back({"node", "Mul", {{.shape = {2}}, Bytes::own(std::vector{value, -value})}});
  }
  return trace;
}

Control cancelled_after(int steps) {
  return {.cancelled = [steps]() mutable { return steps-- <= 0; }};
}

TEST(Diverge, StopsBetweenTwoLayersOnceItIsCancelled) {
  const Trace trace = three_layers();
  const Counterparts found = match_by_value(trace, trace, Counterparts(3), 0);
  ASSERT_TRUE(found[2].has_value());
  EXPECT_THROW(match_by_value(trace, trace, Counterparts(3), 0, cancelled_after(2)), Cancelled);
  EXPECT_THROW(blame(trace, trace, found, {}, true, cancelled_after(2)), Cancelled);
}

}  // namespace
}  // namespace nngauge
