// One case that has been measured, on its way through the streams of all samples.
#pragma once

#include "benchmark/measured_case.h"
#include "benchmark/reference.h"
#include "benchmark/step_check.h"
#include "benchmark/step_stacks.h"
#include "stream/expected_steps.h"
#include "stream/model_stream.h"

namespace nngauge {

// A UserError of any of these is the case's.
class StreamedCase {
 public:
  StreamedCase(const MeasuredCase& one, const BenchmarkSettings& settings, Inputs& inputs,
               Reference& reference, const Control& control);

  // `of_reference` is null where no model is the reference. Returns the number of steps.
  std::size_t start(std::size_t sample, const Ends* of_reference);
  // Runs and judges the next step, if it has one, against what the reference model gave.
  void step(std::vector<Tensor> references);
  // Gives the case its accuracy and its stream.
  void finish();

 private:
  void drop_unmatched_state(CheckedSample& step);
  void dump();

  const MeasuredCase& one_;
  CaseResult& result_;
  const BenchmarkSettings& settings_;
  Inputs& inputs_;
  const Control& control_;
  Streamer streamer_;
  Judging judging_;
  std::optional<Message> reference_doubt_;
  std::optional<StepCheck> check_;
  std::unique_ptr<SampleDump> dump_;
  Stream totals_;
  double total_ms_ = 0;
  std::size_t missed_ = 0;
  bool state_was_used_ = false;

  // Of the stream that runs.
  std::size_t sample_ = 0;
  std::size_t step_ = 0;
  Feed feed_;
  std::optional<ModelStream> stream_;
  std::optional<ExpectedSteps> expected_;
  std::set<std::string> lone_outputs_;  // State that the other side has nothing for.
  std::set<std::string> lone_references_;
  StepStacks dumped_outputs_;
  StepStacks dumped_references_;
};

}  // namespace nngauge
