#pragma once

#include <fmt/core.h>

#include <stdexcept>

#include "base/message.h"

namespace nngauge {

// Something that the user can put right. The text names the file, the cause and the cure.
// A broken invariant of ours is a std::logic_error instead.
class UserError : public std::runtime_error {
 public:
  explicit UserError(const Message& message)
      : std::runtime_error(message.text), message_(std::make_shared<const Message>(message)) {}

  [[nodiscard]] const Message& message() const { return *message_; }

 private:
  std::shared_ptr<const Message> message_;  // Shared, as copying an exception must not throw.
};

// A runtime or a device that this machine lacks; the text says how to get it.
struct Unavailable : UserError {
  using UserError::UserError;
};

// The call was right, but a model or its runtime did not work.
struct ModelFailure : UserError {
  using UserError::UserError;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw UserError(fmt::format(format, std::forward<Args>(args)...));
}

// For an error that is common enough to be translated.
[[noreturn]] inline void fail(Code code, std::vector<Argument> args = {}) {
  throw UserError({code, std::move(args)});
}

// Gives the step's result. What goes wrong in it is thrown again as an `Error` that starts with
// `place`.
template <class Error = UserError, class Step>
auto failing_within(const std::string& place, const Step& step) {
  try {
    return step();
  } catch (const UserError& error) {
    throw Error(within(place, error.message()));
  }
}

// A UserError as a value, to be kept or sent.
struct Failure {
  Message cause;
  bool unavailable = false;
};
NNGAUGE_JSON_DECLARE(Failure);

Failure failure_of(const UserError& error);
[[noreturn]] void raise(const Failure& failure);

}  // namespace nngauge
