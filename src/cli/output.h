// Where a Result goes.
#pragma once

#include "cli/arguments.h"

namespace nngauge::cli {

// Fails now if a report could not be written later.
void prepare_reports(const Call& call);

// A folder run that names no report gets a workbook.
// False if a report could not be written; the others are written all the same.
bool deliver(const Result& result, Call call);

void complain(std::string_view message);

}  // namespace nngauge::cli
