#include "service/commands/commands.h"

namespace nngauge {
namespace {

void declare_doctor(Flags& flags, Request& request) {
  auto& doctor = request.settings.emplace<DoctorSettings>();
  flags.add("NPU",
            {toggle("no-self-test", "Only list; run nothing on the NPU", doctor.no_self_test)});
  add_on_flags(flags, request.where);
  add_worker_flags(flags, request.where);
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "List the runtimes, converters, devices and options here, and test the NPU",
          {"nngauge doctor", "nngauge doctor --on hdc"},
          declare_doctor};
}

}  // namespace nngauge
