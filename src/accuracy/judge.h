// Says whether outputs are right. docs/accuracy.md states the rules.
#pragma once

#include "accuracy/limits.h"
#include "tensor/pairing.h"

namespace nngauge {

struct Judging {
  LimitRow row = LimitRow::fp32;
  LimitOverrides limits;
  NameMap map;  // OUT and REF. An entry whose OUT this model lacks is ignored.
  // As with --expect: references that this model lacks do no harm, so long as one is paired.
  bool partial = false;
  bool plots = true;
};

// Throws a UserError for a pairing that stays ambiguous.
Accuracy judge(const std::vector<Tensor>& references, const std::vector<Tensor>& outputs,
               const Judging& judging);

// One pair that is known to belong together. Adds its steps and warnings to `notes`.
OutputAccuracy judge_output(const Tensor& reference, const Tensor& output, const Judging& judging,
                            Notes& notes);

// A note if a loaded model's last outputs are beyond the fp32 limits from its first, for one input.
std::optional<Note> output_drift(const std::vector<Tensor>& first, const std::vector<Tensor>& last);

// A note for each output that holds NaN or Inf; for outputs with no reference.
Notes non_finite_outputs(const std::vector<Tensor>& outputs);

// Folds one more sample into `total`, which starts as Accuracy{} and does not grow: it is that of
// the worst sample so far, with the counts under `samples`.
void add_sample(Accuracy& total, Accuracy sample, const std::string& name);

}  // namespace nngauge
