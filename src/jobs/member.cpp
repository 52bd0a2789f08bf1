#include "jobs/member.h"

namespace nngauge {

Workload workload_of(const Member& member) {
  Workload workload{member.entry->settings, member.feed.tensors};
  workload.settings.options.erase(layer_dump_option);
  return workload;
}

void give_up(Case& item, const Failure& failure) {
  item.status = failure.unavailable ? Status::unavailable : Status::error;
  item.error = failure.message;
  item.accuracy.reset();
}

bool attempt(Case& item, const std::function<void()>& step) {
  if (item.error) return false;
  try {
    step();
    return true;
  } catch (const UserError& error) {
    give_up(item, failure_of(error));
  } catch (const Cancelled&) {
    give_up(item, {"the run was interrupted before this case had a result"});
  }
  return false;
}

}  // namespace nngauge
