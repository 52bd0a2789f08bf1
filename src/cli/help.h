#pragma once

#include "service/command.h"

namespace nngauge::cli {

// The service's commands with the flags for reports, and `serve`.
std::vector<Command> shell_commands();

// Ours on the first line, and then that of each runtime that is here.
std::string versions();

std::string overview(const std::vector<Command>& commands);
std::string help(const Command& command);

}  // namespace nngauge::cli
