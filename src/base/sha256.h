#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"

namespace nngauge {

// The hash of the parts, one after the other, in lower-case hex.
std::string sha256(const std::vector<Bytes>& parts);

}  // namespace nngauge
