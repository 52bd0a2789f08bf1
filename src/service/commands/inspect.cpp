#include "jobs/inspect.h"

#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control& control) {
  return {.inspection = inspect_model(*request.text("model"), isolation_of(request), control)};
}

}  // namespace

Command inspect_command() {
  return {
      "inspect",
      "Show a model's inputs, outputs, operators and size",
      {"nngauge inspect net.tflite", "nngauge inspect net.om --json -"},
      {{"", {{"model", "MODEL", "A model file", ValueKind::path, Count::one, Place::positional}}},
       isolation_flags()},
      execute};
}

}  // namespace nngauge
