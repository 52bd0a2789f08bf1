#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_inspect(Flags& flags, Request& request) {
  auto& inspect = request.settings.emplace<InspectSettings>();
  flags.add("", {operand("model", "MODEL", "A model file", into(inspect.model))});
  flags.add("Settings", {signature_flag(inspect.signature)});
  add_worker_flags(flags, request.where);
}

}  // namespace

Command inspect_command() {
  return {"inspect",
          "Show a model's inputs, outputs, operators and size",
          {"nngauge inspect net.tflite", "nngauge inspect net.om --json -"},
          declare_inspect};
}

}  // namespace nngauge
