// Judges one case's steps, and finds where they go wrong. Its memory does not grow with them.
#pragma once

#include "base/peaks.h"
#include "result/stream.h"
#include "tasks/check.h"

namespace nngauge {

class StepCheck {
 public:
  // `carries` are those of --carry. The other three are as for a Check.
  StepCheck(Judging judging, Task* task, bool of_model, NameMap carries);

  // The steps of one stream after the other. The sample's scene says which step of which it is.
  void add(CheckedSample step, bool has_noise);
  // Empty if there was no reference and no NaN. It fills in the part of `stream` that is of one
  // sample.
  std::optional<Accuracy> finish(Stream& stream);

 private:
  // One output through one stream.
  struct Track {
    Peaks errors{256};
    double norm_squares = 0;  // Of the reference, summed over the steps so far.
    double peak_squares = 0;
    std::optional<std::size_t> first_beyond;  // The limit for a tensor.
  };
  struct Course {
    std::string sample;
    std::map<std::string, Track> tracks;  // By the reference's name.
    std::optional<std::size_t> first_bad_step;
  };

  void judge(CheckedSample step);
  void look_for_nan(const CheckedSample& step, bool has_noise);
  void end_stream();

  Judging judging_;
  NameMap carries_;
  Check check_;
  bool has_judged_ = false;
  std::optional<Accuracy> nan_;  // With no reference: of the first step that has NaN.
  std::optional<Course> now_;
  Course worst_;  // The stream that holds the worst step.
  Samples streams_;
};

}  // namespace nngauge
