// The numbers that MindSpore Lite's files, C++ API and C API have in common.
#pragma once

#include <cstdint>
#include <string>

#include "nngauge/plugin.h"

namespace mslite {

nng_dtype dtype_of(std::int32_t code);

// Every tensor carries a format, but it means something only with four dimensions.
nng_layout layout_of(std::int64_t format, std::size_t rank);

// Whether the channels are stored in padded blocks, so that the data is not row-major.
bool is_packed(std::int64_t format);

// Such as "an operator is not supported (status -300)".
std::string status_text(std::int32_t status);

}  // namespace mslite
