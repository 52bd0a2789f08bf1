// The findings of `tune`. Indexes are into its cases.
#pragma once

#include "result/run.h"
#include "result/statement.h"

namespace nngauge {

// How far a case got in the search.
enum class Fate : std::uint8_t { failed, over_limit, no_effect, screened, raced, finalist };
constexpr auto enum_names(Fate) {
  return std::array{"failed", "over_limit", "no_effect", "screened", "raced", "finalist"};
}

struct Tuning : Run {
  std::optional<std::size_t> best;
  bool confirmed = false;  // In the fresh measurement it was clearly faster than each finalist.
  std::vector<std::size_t> tied;        // The finalists that it could not be told from.
  std::optional<std::size_t> baseline;  // The file as given, on the best case's threads.
  std::optional<Relative> speedup;      // The baseline's latency over the best case's.
  std::vector<std::size_t> front;       // The best first, then by speed.
  std::vector<Fate> fates;              // One for each case.
  std::vector<std::string> recipe;      // Lines of code that set the best case up.
  std::vector<Statement> dropped;       // Why a file is out, once for each file.
};
NNGAUGE_JSON_DECLARE(Tuning);

}  // namespace nngauge
