// Carries the page's messages over HTTP, on loopback.
#pragma once

#include "service/request.h"

namespace nngauge {

// Changes to the request's folder, prints the address, and returns after Ctrl-C.
void serve(const Request& request);

}  // namespace nngauge
