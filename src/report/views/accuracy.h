// How every view shows a check against a reference.
#pragma once

#include "report/document.h"
#include "result/divergence.h"

namespace nngauge::report {

Cell verdict_cell(Verdict verdict);
Cell quality_cell(std::optional<Quality> quality, Verdict verdict);

// An output's name, metrics and verdict.
Record metric_fields(const OutputAccuracy& output);
// Those and all else that is known of it, for a sheet.
Record output_fields(const Accuracy& accuracy, const OutputAccuracy& output);
Record element_fields(const Element& element);

// "Cosine 0.997960, RMSE 0.0412, ..."
std::string metrics_text(const OutputAccuracy& output);
// One line for each output that failed: why, and then the suspect, the metrics and the worst
// places.
std::vector<Line> failure_lines(const Accuracy& accuracy);
// How many samples failed, and how well classes agree; empty for a single input.
std::string samples_text(const Accuracy& accuracy);

}  // namespace nngauge::report
