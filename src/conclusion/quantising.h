#pragma once

#include "conclusion/draft.h"

namespace nngauge {

// What a search for a mixed port found, or the next step for an int8 port that does not pass.
void say_quantising(const Conversion& conversion, const CaseResult& item, std::size_t index,
                    Draft& draft);

}  // namespace nngauge
