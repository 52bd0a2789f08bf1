#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.h"
#include "base/error.h"

namespace nngauge {

// A reader may refuse its input with a UserError. Anything else is a finding.
template <class Read>
int attempt(const std::uint8_t* data, std::size_t size, const Read& read) {
  try {
    read(Bytes::own(std::vector(data, data + size)));
  } catch (const UserError&) {
    return 0;
  }
  return 0;
}

}  // namespace nngauge
