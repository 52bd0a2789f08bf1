#include "graph/om.h"

#include "attempt.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return nngauge::attempt(data, size, [](const auto& file) { nngauge::read_om(file, "fuzz.om"); });
}
