// The numbers behind the drawing of a clip.
#pragma once

#include <array>
#include <cmath>

#include "accuracy/scores.h"
#include "base/peaks.h"
#include "result/task.h"

namespace nngauge {

class WaveformSketch {
 public:
  // The next values of the clip.
  void add(Row reference, Row output) {
    for (std::size_t i = 0; i < reference.size(); ++i) {
      const double difference = output[i] - reference[i];
      if (!std::isfinite(difference)) continue;
      sides_[0].add(reference[i]);
      sides_[1].add(output[i]);
      sides_[2].add(difference);
      signal_ += reference[i] * reference[i];
      noise_ += difference * difference;
    }
  }

  // A clip that is silent on both sides comes last.
  [[nodiscard]] double badness() const {
    return signal_ + noise_ > 0 ? noise_ / (signal_ + noise_) : -1;
  }

  [[nodiscard]] Waveforms drawn(const std::string& sample) const {
    return {sample, sides_[0].high.run_length(), sides_[0].envelope(), sides_[1].envelope(),
            sides_[2].envelope()};
  }

 private:
  struct Side {
    static constexpr std::size_t most_points = 400;
    Peaks high{most_points};
    Peaks negated_low{most_points};

    void add(double value) {
      high.add(value);
      negated_low.add(-value);
    }
    [[nodiscard]] Envelope envelope() const {
      Envelope both{negated_low.points(), high.points()};
      for (double& value : both.low) value = -value;
      return both;
    }
  };

  std::array<Side, 3> sides_;
  double signal_ = 0;
  double noise_ = 0;
};

}  // namespace nngauge
