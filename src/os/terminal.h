#pragma once

#include <cstdio>
#include <optional>

namespace nngauge::os {

// In columns; empty if the stream is no terminal.
std::optional<int> terminal_width(std::FILE* stream);

// True if standard output and standard error go to the same place.
bool streams_are_merged();

// From now on Ctrl-C and SIGTERM only make `interrupted` true; a second one ends the process.
void catch_interrupts();
bool interrupted();

}  // namespace nngauge::os
