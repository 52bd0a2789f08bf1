// The searches for mixed ports: what each tried, and the layers that it keeps.
#pragma once

#include "report/document.h"
#include "result/conversions.h"

namespace nngauge::report {

// Adds the sections, and gives the sheet of all tries.
Sheet add_mixing(Document& document, const Conversions& all);

}  // namespace nngauge::report
