#pragma once

#include <filesystem>

namespace nngauge::test {

std::filesystem::path source_dir();

// The models that tests/models wrote, one folder a backend.
std::filesystem::path test_models();

// Real files, beside the checkout. A test that needs them starts with SKIP_WITHOUT_SHARED().
std::filesystem::path shared_data();

}  // namespace nngauge::test

#define SKIP_WITHOUT_SHARED()                                   \
  if (!std::filesystem::exists(::nngauge::test::shared_data())) \
  GTEST_SKIP() << "../shared is not here"
