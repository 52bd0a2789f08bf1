// One function, in one file, for each command.
#pragma once

#include "service/command.h"
#include "service/shared_flags.h"

namespace nngauge {

Command run_command();
Command inspect_command();
Command compare_command();
Command diverge_command();
Command profile_command();
Command convert_command();
Command tune_command();
Command gate_command();
Command report_command();
Command tensor_command();
Command doctor_command();

}  // namespace nngauge
