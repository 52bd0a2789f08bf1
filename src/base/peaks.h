// A series of any length, shortened for drawing: each point is the largest of a run of its values.
#pragma once

#include <algorithm>
#include <vector>

namespace nngauge {

class Peaks {
 public:
  // It has at most so many points, which must be an even number.
  explicit Peaks(std::size_t most) : most_(most) {}

  void add(double value) {
    if (room_ == 0) start_point(value);
    points_.back() = std::max(points_.back(), value);
    --room_;
  }

  [[nodiscard]] const std::vector<double>& points() const { return points_; }
  [[nodiscard]] std::size_t run_length() const { return run_length_; }

 private:
  void start_point(double value) {
    if (points_.size() == most_) {
      for (std::size_t i = 0; i < most_ / 2; ++i)
        points_[i] = std::max(points_[2 * i], points_[2 * i + 1]);
      points_.resize(most_ / 2);
      run_length_ *= 2;
    }
    points_.push_back(value);
    room_ = run_length_;
  }

  std::size_t most_;
  std::vector<double> points_;
  std::size_t run_length_ = 1;
  std::size_t room_ = 0;  // In the last point's run.
};

}  // namespace nngauge
