// How a quantised port was calibrated, and how the layers that a mixed one keeps were found.
#pragma once

#include "result/case.h"

namespace nngauge {

// Both count steps in a stream.
struct CalibrationCounts {
  std::size_t samples = 0;
  std::size_t unseen = 0;  // The verdict is of these.
};
NNGAUGE_JSON_DECLARE(CalibrationCounts);

struct KeptLayer {
  std::string name;
  std::string op_type;
  // The outputs' error when this layer alone is rounded. Empty where that gives NaN or Inf.
  std::optional<double> harm;
};
NNGAUGE_JSON_DECLARE(KeptLayer);

// One file that the search made and checked.
struct MixedTry {
  std::size_t kept = 0;
  Status status = Status::error;
  std::optional<double> rel_l2;  // Of its worst output.
  std::optional<double> agreement;
  std::uint64_t size_bytes = 0;
  std::optional<Relative> speedup;  // The fp32 port's latency over this one's, if it was timed.
};
NNGAUGE_JSON_DECLARE(MixedTry);

// No search is made where no choice of layers could give a pass.
enum class MixingEnd : std::uint8_t { complete, out_of_time, crashed, not_searched };
constexpr auto enum_names(MixingEnd) {
  return std::array{"complete", "out_of_time", "crashed", "not_searched"};
}

struct Mixing {
  std::size_t layers = 0;       // That could be kept.
  std::vector<KeptLayer> kept;  // The most harmful first.
  std::vector<MixedTry> tries;  // By the number kept.
  std::size_t chosen = 0;       // The try that is the port.
  MixingEnd end = MixingEnd::complete;
  double seconds = 0;
};
NNGAUGE_JSON_DECLARE(Mixing);

}  // namespace nngauge
