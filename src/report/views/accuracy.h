// How every view shows a check against a reference.
#pragma once

#include "accuracy/accuracy.h"
#include "report/document.h"

namespace nngauge::report {

Cell verdict_cell(Verdict verdict);
Cell quality_cell(std::optional<Quality> quality);

// An output's name, metrics and verdict.
Record metric_fields(const OutputAccuracy& output);
// Those and all else that is known of it, for a sheet.
Record output_fields(const OutputAccuracy& output);

// "cosine 0.997960, relative L2 0.0640, ..."
std::string metrics_text(const OutputAccuracy& output);
// One text for each output that failed: its name, the reason and the metrics.
std::vector<std::string> failure_texts(const Accuracy& accuracy);

}  // namespace nngauge::report
