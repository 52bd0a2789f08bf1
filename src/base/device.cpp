#include "base/device.h"

#include "base/json.h"

namespace nngauge {

void to_json(Json& json, const UsedDevice& value) { json = value.name(); }
void from_json(const Json& json, UsedDevice& value) { value = UsedDevice(json.get<std::string>()); }

}  // namespace nngauge
