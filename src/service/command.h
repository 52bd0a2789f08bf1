#pragma once

#include "service/request.h"

namespace nngauge {

struct Command {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;  // Whole command lines.
  // Gives the request this command's kind of settings, and declares the flags that fill them.
  void (*declare)(Flags& flags, Request& request);
};

// In the order of the help. Each is one file in commands/.
const std::vector<Command>& commands();

// An unknown name is a UserError.
const Command& command_named(const std::string& name);

}  // namespace nngauge
