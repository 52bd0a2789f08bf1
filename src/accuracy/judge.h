// Says whether outputs are right. docs/accuracy.md states the rules.
#pragma once

#include "accuracy/limits.h"
#include "tensor/pairing.h"

namespace nngauge {

// For each output of a reference that draws random numbers: the relative L2 between two of its own
// inferences, or infinity where that is not known. The name "" stands for all outputs.
using Randomness = std::map<std::string, double>;

// What an output of a stream's step is judged by, besides its own values.
struct StepScale {
  // A step that is quieter than this has its error measured against these, and not its own.
  double norm = 0;
  double peak = 0;
  bool is_state = false;  // It is then judged as an inner tensor is.
};
using StepScales = std::map<std::string, StepScale>;  // By the reference's name.

struct Judging {
  LimitRow row = LimitRow::fp32;
  LimitOverrides limits;
  NameMap map;                    // OUT and REF. An entry whose OUT this model lacks is ignored.
  std::vector<std::string> only;  // The outputs that matter, by either side's names; empty for all.
  Randomness randomness;
  // As with --expect: a reference that this model lacks is no failure, so long as one is paired.
  bool partial = false;
  bool parts = true;  // Off for an inner tensor, whose small parts decide nothing by themselves.
  bool plots = true;
  bool suspects = true;
  StepScales scales;
};

// Throws a UserError for a pairing that stays ambiguous.
Accuracy judge(const std::vector<Tensor>& references, const std::vector<Tensor>& outputs,
               const Judging& judging);

// One pair that is known to belong together. Adds its steps and warnings to `notes`.
OutputAccuracy judge_output(const Tensor& reference, const Tensor& output, const Judging& judging,
                            Notes& notes);

// Sets the verdict to the worst that the outputs, the task and the doubt allow.
void settle(Accuracy& accuracy);

// Records why the check proves nothing. A pass becomes unproven, and a failure stays one.
void add_doubt(Accuracy& accuracy, const Message& cause);

// False for zeros, NaN or one constant, which a broken model gives too.
bool is_telling(const Tensor& reference);

// A note if a loaded model's last outputs are beyond the fp32 limits from its first, for one input.
std::optional<Note> output_drift(const std::vector<Tensor>& first, const std::vector<Tensor>& last);

// A note for each output that holds NaN or Inf; for outputs with no reference.
Notes non_finite_outputs(const std::vector<Tensor>& outputs);

// With no reference, only NaN can be judged: it fails on the user's own input, and leaves the case
// unproven on a generated one, which may lie outside what the model is made for. Empty without NaN.
std::optional<Accuracy> judge_nan(const std::vector<Tensor>& outputs, bool generated_input,
                                  const Judging& judging);

}  // namespace nngauge
