#include "backend/runtime_info.h"

#include "base/json.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(DeviceInfo, kind, name);
NNGAUGE_JSON_DEFINE(OptionInfo, key, fallback, choices, help);
NNGAUGE_JSON_DEFINE(RuntimeInfo, backend, runtime, version, extensions, unavailable, devices,
                    options, notes, self_test);

}  // namespace nngauge
