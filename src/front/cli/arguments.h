// From the command line to a request.
#pragma once

#include <variant>

#include "front/serve/serve.h"
#include "report/report.h"
#include "service/project/init.h"
#include "service/request.h"

namespace nngauge::cli {

// The flags that only the command line has.
struct Output {
  std::vector<std::pair<Format, std::string>> reports;  // "-" is standard output.
  bool verbose = false;
};

struct Call {
  Request request;
  Output output;
};

// An exit status where the help, the version or an error has been printed.
std::variant<Call, ServeSettings, InitSettings, ExitStatus> parse_arguments(int argc, char** argv);

}  // namespace nngauge::cli
