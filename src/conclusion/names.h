#pragma once

#include "result/case.h"

namespace nngauge {

// Gives each case its label and its name. A setting is shown for all if any departs from the usual.
void name_cases(std::vector<CaseResult>& cases);

// "model (settings)"
std::string name_of(const CaseLabel& label);

}  // namespace nngauge
