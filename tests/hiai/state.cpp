#include <array>
#include <cstdio>
#include <cstdlib>

#include "double.h"

namespace npu_double {

State& state() {
  static State only;
  return only;
}

bool fails(const char* function) {
  const char* const named = std::getenv("NPU_DOUBLE_FAIL");
  const bool chosen = ++state().calls == state().fail_at ||
                      (named != nullptr && std::string_view(named) == function);
  if (chosen) state().failed_call = function;
  return chosen;
}

void require(bool holds, const char* rule) {
  if (holds) return;
  std::fprintf(stderr, "NPU double: %s\n", rule);
  std::abort();
}

std::size_t Desc::bytes() const {
  constexpr std::array<std::size_t, 13> widths{0, 1, 1, 2, 4, 8, 1, 2, 4, 8, 2, 4, 8};
  std::size_t total = widths.at(type);
  for (const std::int32_t size : shape) total *= std::max(size, 0);
  return total;
}

Code set(Compilation* compilation, const char* function, int value) {
  require(!live(compilation).tried, "a setter came after Build");
  if (fails(function)) return failed;
  compilation->settings[function] = value;
  return success;
}

}  // namespace npu_double
