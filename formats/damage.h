#pragma once

#include <stdexcept>

namespace formats {

// What every reader here throws for bytes that break their format. The text is the cause alone;
// the caller adds the file's name and the cure.
struct Damage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace formats
