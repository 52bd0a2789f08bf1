// A text file holds its values only as finely as it prints them.
#pragma once

#include "accuracy/align.h"

namespace nngauge {

// The pair with each value of the reference moved towards the output's, as far as the digits of
// either side leave open. Empty if neither side was rounded for printing.
std::optional<Aligned> beyond_digits(const Aligned& pair);

// Such as "6 decimals and 3 significant digits". One side must have been rounded.
std::string digits_text(const Aligned& pair);

}  // namespace nngauge
