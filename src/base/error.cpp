#include "base/error.h"

#include "base/json.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(Failure, cause, unavailable);

Failure failure_of(const UserError& error) {
  return {error.message(), dynamic_cast<const Unavailable*>(&error) != nullptr};
}

void raise(const Failure& failure) {
  if (failure.unavailable) throw Unavailable(failure.cause);
  throw UserError(failure.cause);
}

}  // namespace nngauge
