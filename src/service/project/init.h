// `nngauge init`: a first project file, from the models in a folder.
#pragma once

#include "service/command.h"

namespace nngauge {

struct InitSettings {
  std::string folder = ".";
  bool overwrite = false;
};

// It gives no Result, so it has no `declare`, and its flags come from init_flags.
Command init_command();
Flags init_flags(InitSettings& settings);

// Writes the file, and returns what to tell the user.
std::string init_project(const InitSettings& settings, const Control& control);

}  // namespace nngauge
