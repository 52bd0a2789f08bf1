#include "result/runtime_info.h"

#include "base/json.h"

namespace nngauge {

SelfTest::SelfTest(std::string said)
    : outcome(parse_enum<TestOutcome>(said.substr(0, said.find(':'))).value_or(TestOutcome::fail)),
      text(std::move(said)) {}

void to_json(Json& json, const SelfTest& value) { json = value.text; }
void from_json(const Json& json, SelfTest& value) { value = json.get<std::string>(); }

NNGAUGE_JSON_DEFINE(DeviceInfo, kind, name, driver, software);
NNGAUGE_JSON_DEFINE(OptionInfo, key, fallback, choices, help);
NNGAUGE_JSON_DEFINE(RuntimeInfo, backend, runtime, version, extensions, unavailable, devices,
                    reaches_gpu, no_gpu, options, notes, self_test);

}  // namespace nngauge
