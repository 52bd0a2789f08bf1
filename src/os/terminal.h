#pragma once

#include <cstdio>
#include <optional>

namespace nngauge::os {

// In columns; empty if the stream is no terminal.
std::optional<int> terminal_width(std::FILE* stream);

// True if standard output and standard error go to the same place.
bool streams_are_merged();

// From now on Ctrl-C, SIGTERM and SIGHUP only make `interrupted` true; a second one ends the
// process.
void catch_interrupts();
bool interrupted();

// Where standard output or error is closed, the next file that is opened would take its place.
void fill_closed_streams();

}  // namespace nngauge::os
