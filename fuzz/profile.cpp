#include "attempt.h"
#include "profile/import.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return nngauge::attempt(data, size, [](const auto& file) {
    for (const auto& table : nngauge::split_by_owner(nngauge::read_table(file.text(), "fuzz.csv")))
      nngauge::profile_of(table);
  });
}
