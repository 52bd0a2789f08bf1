// What the device's own shell says of it.
#pragma once

#include "remote/connection.h"

namespace nngauge::remote {

struct Identity {
  std::string family;  // "ohos", "android" or "linux".
  // From uname. A 32-bit system on a 64-bit kernel may say either, so only a trial tells what runs.
  std::string architecture;
  std::string product;  // These two may be empty.
  std::string system;
};

Identity identify(Connection& connection);

}  // namespace nngauge::remote
