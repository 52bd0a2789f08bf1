// Where a Result goes.
#pragma once

#include "cli/arguments.h"

namespace nngauge::cli {

// Adds the workbook that a folder run writes by itself, and fails now if a report could not be
// written later.
void prepare_reports(const Call& call);

// False if a report could not be written; the others are written all the same.
bool deliver(const Result& result, Call call);

void complain(std::string_view message);

}  // namespace nngauge::cli
