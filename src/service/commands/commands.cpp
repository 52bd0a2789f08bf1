#include "service/commands/commands.h"

namespace nngauge {

const std::vector<Command>& commands() {
  static const std::vector<Command> all{run_command(),     inspect_command(), compare_command(),
                                        diverge_command(), profile_command(), convert_command(),
                                        tune_command(),    gate_command(),    report_command(),
                                        tensor_command(),  doctor_command()};
  return all;
}

}  // namespace nngauge
