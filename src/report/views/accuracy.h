// How every view shows a check against a reference.
#pragma once

#include "accuracy/divergence.h"
#include "report/document.h"

namespace nngauge::report {

// "'187' (Relu 'relu1')"
std::string layer_text(const LayerName& layer);

Cell verdict_cell(Verdict verdict);
Cell quality_cell(std::optional<Quality> quality);

// An output's name, metrics and verdict.
Record metric_fields(const OutputAccuracy& output);
// Those and all else that is known of it, for a sheet.
Record output_fields(const Accuracy& accuracy, const OutputAccuracy& output);
Record element_fields(const Element& element);

// "Cosine 0.997960, RMSE 0.0412, ..."
std::string metrics_text(const OutputAccuracy& output);
// One text for each output that failed: why, the suspect, the metrics and the worst places.
std::vector<std::string> failure_texts(const Accuracy& accuracy);
// How many samples failed, and how well classes agree; empty for a single input.
std::string samples_text(const Accuracy& accuracy);

}  // namespace nngauge::report
