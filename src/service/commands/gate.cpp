#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_gate(Flags& flags, Request& request) {
  auto& gate = request.settings.emplace<GateSettings>();
  flags.add("", {operand("old", "OLD", "A model, a folder of models, or the saved Result of a run",
                         into(gate.old_path)),
                 operand("new", "NEW", "The same kind", into(gate.new_path))});
  flags.add(
      "Verdict",
      {{"threshold", "PERCENT", "How much slower NEW may be. Default: 5",
        into(gate.threshold_percent, number(0, 1e6))},
       {"time", "SECONDS",
        "Warm time for one pair: less once it is sure, and up to three times that while it "
        "is not. Default: 20",
        into(gate.time_s, number(0.01, max_time_s))},
       toggle("strict", "Exit with 1, and not 3, where the verdict is inconclusive", gate.strict)});
  add_time_samples_flag(flags, gate.inputs, "Verdict");
  add_input_flags(flags, gate.inputs);
  flags.add("Inputs",
            {{"reference", "MODEL|DIR",
              "The source of both, whose names and input sizes apply; or a dump with the inputs. "
              "OLD still says what is right",
              into(gate.reference), Count::one, FileUse::read}});
  add_case_flags(flags, gate.cases, Count::list);
  add_map_flag(flags, gate.inputs.map);
  add_check_flags(flags, gate.check);
  add_picture_flags(flags, gate.inputs.image);
  add_stream_flags(flags, gate.inputs.stream);
  add_timing_device_flags(flags, request.where);
  add_worker_flags(flags, request.where);
  add_project_flags(flags);
}

}  // namespace

Command gate_command() {
  return {"gate",
          "Fail if a new model is slower than the old one, or gives other results",
          {"nngauge gate old/net.mnn new/net.mnn --md comment.md --junit gate.xml",
           "nngauge gate released/ candidate/ --threshold 3 --strict"},
          declare_gate};
}

}  // namespace nngauge
