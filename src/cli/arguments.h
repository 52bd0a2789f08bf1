// From the command line to a request.
#pragma once

#include <variant>

#include "report/report.h"
#include "service/request.h"

namespace nngauge::cli {

enum ExitStatus : std::uint8_t { well = 0, failed = 1, wrong_call = 2, interrupted = 130 };

struct Call {
  Request request;
  std::vector<std::pair<Format, std::string>> reports;  // "-" is standard output.
  bool verbose = false;
};

// An exit status where the help, the version or an error has been printed.
std::variant<Call, ExitStatus> parse_arguments(int argc, char** argv);

}  // namespace nngauge::cli
