#pragma once

#include <functional>

#include "accuracy/rule.h"

namespace nngauge {

// Undoes each usual mistake in turn, and names in a sentence the first after which the whole pair
// `is_right`. A sample with the worst elements rules most out first. Past 2^25 values, which are
// too many to copy, none is named.
std::optional<std::string> find_suspect(const Evidence& evidence, const Limits& limits,
                                        const std::function<bool(const Aligned&)>& is_right);

}  // namespace nngauge
