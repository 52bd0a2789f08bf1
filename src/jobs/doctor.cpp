#include "jobs/doctor.h"

#include "convert/toolbox.h"
#include "models/runtimes.h"
#include "remote/agents.h"
#include "remote/transport.h"

namespace nngauge {

Result run_job(const DoctorSettings& settings, const Conditions& conditions,
               const Control& control) {
  Runtimes runtimes(conditions, control, !settings.no_self_test);
  Doctor doctor{.converters = list_converters()};
  // Only a system that allows no workers has a journal, and that reaches no other device.
  if (conditions.site.remote == nullptr && conditions.site.journal == nullptr) {
    doctor.attached = remote::list_attached();
    doctor.agents = remote::list_agents();
  }
  for (const std::string& backend : backend_names())
    doctor.runtimes.push_back(runtimes.with_adapters(backend));
  return {std::move(doctor)};
}

}  // namespace nngauge
