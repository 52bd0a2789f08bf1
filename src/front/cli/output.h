// Where a Result goes.
#pragma once

#include "front/cli/arguments.h"

namespace nngauge::cli {

// What went wrong in those is then no failure of this call.
inline bool shows_saved_results(const Call& call) {
  return std::holds_alternative<ReportSettings>(call.request.settings);
}

// Fails now if a report could not be written later.
void prepare_reports(const Call& call);

// A folder run that names no report gets a workbook.
// False if a report could not be written; the others are written all the same.
bool deliver(const Result& result, Call call);

void complain(std::string_view message);

}  // namespace nngauge::cli
