#include "service/service.h"

namespace nngauge {

const char* version() { return VERSION; }

}  // namespace nngauge
