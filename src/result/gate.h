// The findings of `gate`. Indexes are into its cases.
#pragma once

#include "result/run.h"

namespace nngauge {

// From the best to the worst.
enum class GateVerdict : std::uint8_t { pass, inconclusive, regressed };
constexpr auto enum_names(GateVerdict) { return std::array{"pass", "inconclusive", "regressed"}; }

struct GatePair {
  std::string name;
  std::optional<std::size_t> old_case;
  std::optional<std::size_t> new_case;
  GateVerdict verdict = GateVerdict::inconclusive;
  std::string reason;
  std::optional<Message> cause;      // The reason, with its code.
  std::optional<double> ratio;       // NEW's latency over OLD's.
  std::optional<Interval> interval;  // The one that was judged.
  std::string label;                 // The name, with the settings of its cases.
  std::vector<Message> changes;      // Of an input's or output's type, shape or layout.
};
NNGAUGE_JSON_DECLARE(GatePair);

struct Gate : Run {
  GateVerdict verdict = GateVerdict::inconclusive;
  double threshold_percent = 0;
  bool strict = false;  // Inconclusive fails too.
  std::vector<GatePair> pairs;
  bool saved = false;         // The cases come from two saved Results, so no outputs were compared.
  bool outputs_only = false;  // They ran under emulation, so speed has no say.
};
NNGAUGE_JSON_DECLARE(Gate);

}  // namespace nngauge
