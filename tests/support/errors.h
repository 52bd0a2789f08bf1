#pragma once

#include <gmock/gmock.h>

#include "base/error.h"

namespace nngauge::test {

// EXPECT_THAT([&] { ... }, refuses("the cause", "the cure")): a UserError that says each of them.
template <class... Texts>
auto refuses(const Texts&... texts) {
  return testing::ThrowsMessage<UserError>(testing::AllOf(testing::HasSubstr(texts)...));
}

}  // namespace nngauge::test
