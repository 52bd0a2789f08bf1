#pragma once

#include "result/run.h"

namespace nngauge {

// From lists of --dim or --shape, and from timed samples that differ in size. The cases have their
// names. Each curve has two sizes or more, in rising order.
std::vector<SizeCurve> size_curves(const std::vector<CaseResult>& cases);

// "batch=1 length=64", of those sizes in which the cases of this one's network differ.
std::string varying_dims(const CaseResult& item, const std::vector<CaseResult>& cases,
                         const std::string& but = "");

}  // namespace nngauge
