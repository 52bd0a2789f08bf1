// What convert, tune and gate add to their cases. Indexes are into those.
#pragma once

#include "accuracy/divergence.h"
#include "convert/targets.h"
#include "result/case.h"

namespace nngauge {

// An input or output of a converted model, beside the source's.
struct EndChange {
  std::string source;
  std::string name;
  Shape source_shape;
  Shape shape;
  std::vector<std::string> steps;  // How the source's values become this one's.
};
NNGAUGE_JSON_DECLARE(EndChange);

struct Conversion {
  Target target = Target::onnx;
  Precision variant = Precision::fp32;
  std::vector<std::string> files;  // Empty where the converter failed.
  std::vector<std::string> steps;  // What was done to the graph on the way.
  std::optional<std::string> log;
  bool cached = false;
  std::vector<EndChange> inputs;
  std::vector<EndChange> outputs;
  std::optional<Culprit> first;  // Of a wrong one.
};
NNGAUGE_JSON_DECLARE(Conversion);

struct Porting {
  std::vector<Conversion> conversions;  // One for each case.
};
NNGAUGE_JSON_DECLARE(Porting);

// How far a case got in the search.
enum class Fate : std::uint8_t { failed, over_limit, no_effect, screened, raced, finalist };
constexpr auto enum_names(Fate) {
  return std::array{"failed", "over_limit", "no_effect", "screened", "raced", "finalist"};
}

struct Tuning {
  std::optional<std::size_t> best;
  bool confirmed = false;               // In the fresh measurement no finalist was clearly faster.
  std::optional<std::size_t> baseline;  // The file as given, on the best case's threads.
  std::optional<Relative> speedup;      // The baseline's latency over the best case's.
  std::vector<std::size_t> front;       // The best first, then by speed.
  std::vector<Fate> fates;              // One for each case.
  std::vector<std::string> recipe;      // Lines of code that set the best case up.
};
NNGAUGE_JSON_DECLARE(Tuning);

// From the best to the worst.
enum class GateVerdict : std::uint8_t { pass, inconclusive, regressed };
constexpr auto enum_names(GateVerdict) { return std::array{"pass", "inconclusive", "regressed"}; }

struct GatePair {
  std::string name;
  std::optional<std::size_t> old_case;
  std::optional<std::size_t> new_case;
  GateVerdict verdict = GateVerdict::inconclusive;
  std::string reason;
  std::optional<double> ratio;       // NEW's latency over OLD's.
  std::optional<Interval> interval;  // The one that was judged.
};
NNGAUGE_JSON_DECLARE(GatePair);

struct Gate {
  GateVerdict verdict = GateVerdict::inconclusive;
  double threshold_percent = 0;
  bool strict = false;  // Inconclusive fails too.
  std::vector<GatePair> pairs;
};
NNGAUGE_JSON_DECLARE(Gate);

}  // namespace nngauge
