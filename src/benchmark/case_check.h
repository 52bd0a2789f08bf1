// The check and the dump of one case that has been measured, sample by sample.
#pragma once

#include "benchmark/measured_case.h"
#include "benchmark/reference.h"
#include "tasks/check.h"

namespace nngauge {

// What one case made of one sample.
struct SampleOutcome {
  std::size_t sample = 0;
  std::string name;
  Feed feed;
  std::vector<Tensor> outputs;
  std::optional<JudgedSample> judged;  // Empty where nothing says what is right.
};

// For a case that has something to be checked against.
Judging judging_for(const MeasuredCase& one, const BenchmarkSettings& settings,
                    Reference& reference);
// Those that come from the case and its reference, and not from the samples.
void add_doubts(Accuracy& accuracy, const MeasuredCase& one,
                const std::optional<Message>& reference_doubt);

class CaseCheck {
 public:
  // Judges and dumps the sample that was timed. A UserError is the case's.
  CaseCheck(const MeasuredCase& one, const BenchmarkSettings& settings, const Inputs& inputs,
            Reference& reference, const Control& control);

  // May run on any thread.
  [[nodiscard]] SampleOutcome judge(std::size_t sample, Feed feed, std::vector<Tensor> outputs,
                                    Reference& reference) const;
  void add(SampleOutcome outcome);

  // Gives the case its accuracy, and its dump of all samples.
  void finish();

 private:
  void dump_timed_sample(Reference& reference, const Control& control);
  void judge_last_inference(Reference& reference);
  Accuracy finish_check();
  std::vector<DumpedSound> sounds_of(const std::vector<Tensor>& references,
                                     const std::vector<Tensor>& outputs, const Feed& feed);

  const MeasuredCase& one_;
  CaseResult& result_;
  const BenchmarkSettings& settings_;
  const Inputs& inputs_;
  Judging judging_;
  std::optional<Message> reference_doubt_;
  std::optional<Check> check_;
  std::optional<Check> of_unseen_;  // Of a calibrated port: without the samples that it was given.
  std::size_t unseen_count_ = 0;
  std::optional<Accuracy> last_inference_;  // If that alone is wrong.
  std::optional<Accuracy> nan_;             // With no reference: of the first sample that has NaN.
  Samples unchecked_;
  std::unique_ptr<SampleDump> dump_;
};

}  // namespace nngauge
