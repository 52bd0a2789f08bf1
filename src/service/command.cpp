#include "base/text.h"
#include "service/commands/commands.h"

namespace nngauge {

const std::vector<Command>& commands() {
  static const std::vector<Command> all{run_command(),     inspect_command(), compare_command(),
                                        diverge_command(), profile_command(), convert_command(),
                                        tune_command(),    gate_command(),    report_command(),
                                        tensor_command(),  doctor_command()};
  return all;
}

const Command& command_named(const std::string& name) {
  std::vector<std::string> names;
  for (const Command& command : commands()) {
    if (command.name == name) return command;
    names.push_back(command.name);
  }
  fail("there is no command '{}'. The commands are {}.", name, join(names, ", "));
}

}  // namespace nngauge
