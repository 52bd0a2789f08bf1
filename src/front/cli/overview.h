// What nngauge prints with no command.
#pragma once

#include <string>

namespace nngauge::cli {

// Ours on the first line, and then that of each runtime that is here.
std::string versions();

std::string overview();

}  // namespace nngauge::cli
