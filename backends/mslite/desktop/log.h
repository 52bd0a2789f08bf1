// The runtime returns a general status, and gives the cause in its log alone.
#pragma once

#include <include/api/status.h>

#include <string>

#include "../codes.h"
#include "nngauge/values.hpp"

namespace mslite {

// Forgets what was logged so far. The log goes to standard error only if the user has set GLOG_v.
void restart_log();
// Gives the first errors logged since then, as those are nearest to the cause. Empty if there is
// none.
std::string logged_errors();

// Throws unless `call` returns a good mindspore::Status. The message reads "could not <action>".
template <class Call>
void checked(const char* action, const Call& call) {
  restart_log();
  const mindspore::Status status = call();
  if (status.IsOk()) return;
  const std::string errors = logged_errors();
  throw nng::Error(
      std::string("MindSpore Lite could not ") + action + ": " +
      (errors.empty() ? status_text(static_cast<std::int32_t>(status.StatusCode())) : errors));
}

}  // namespace mslite
