#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <utility>

namespace nngauge {

// Something that the user can put right. The text names the file, the cause and the cure.
// A broken invariant of ours is a std::logic_error instead.
struct UserError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
  throw UserError(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace nngauge
