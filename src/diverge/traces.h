// Sets the trace of a model against that of its reference.
#pragma once

#include "accuracy/judge.h"
#include "diverge/tracing.h"
#include "result/divergence.h"

namespace nngauge {

// `same_file`: both ran one file, so their tensors have the same names. `sources_known`: the
// reference is an ONNX model, whose graph says what each layer reads.
Divergence compare_traces(const Traced& reference, Traced own, bool same_file, bool sources_known,
                          Judging judging, Notes& notes, const Control& control);

// True if a model gives other outputs when it shows its layers.
bool exposing_changes_outputs(const Traced& traced, Judging judging);

}  // namespace nngauge
