#include "backend/formats.h"
#include "jobs/runtimes.h"
#include "remote/attached.h"
#include "service/commands/commands.h"
#include "service/flags.h"

namespace nngauge {
namespace {

Result execute(const Request& request, const Control& control) {
  Runtimes runtimes(isolation_of(request), control, !request.has("no-self-test"));
  Doctor doctor{.converters = list_converters()};
  if (!request.has("on")) doctor.attached = remote::list_attached();
  for (const std::string& backend : backend_names())
    doctor.runtimes.push_back(runtimes.of(backend));
  return {.doctor = std::move(doctor)};
}

}  // namespace

Command doctor_command() {
  return {"doctor",
          "List the runtimes, converters, devices and options here, and test the NPU",
          {"nngauge doctor", "nngauge doctor --on hdc"},
          {{"NPU", {{"no-self-test", "", "Only list; run nothing on the NPU", ValueKind::toggle}}},
           on_flag(),
           isolation_flags()},
          execute};
}

}  // namespace nngauge
