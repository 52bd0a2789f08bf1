#include "base/json.h"
#include "result/profile.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(FusedPart, name, type);
NNGAUGE_JSON_DEFINE(OperatorTime, name, type, kind, device, mean_us, share, calls, output_shapes,
                    fused);
NNGAUGE_JSON_DEFINE(KindTime, kind, operators, mean_us, share);
NNGAUGE_JSON_DEFINE(StageTime, count, min_us, mean_us, max_us);
NNGAUGE_JSON_DEFINE(TimelineEvent, operator_index, start_us, duration_us);
NNGAUGE_JSON_DEFINE(Profile, model, backend, device, runs, operators, kinds, operators_sum_us,
                    unprofiled_us, cpu_us, conversion_us, load, inference, unload, timeline, notes);

void to_json(Json& json, const Profiles& value) {
  if (value.profiles.empty()) return;
  json["runs"] = value.profiles.front().runs;
  json["operators"] = value.profiles.front().operators;
  json["profiles"] = value.profiles;
}

void from_json(const Json& json, Profiles& value) {
  read_member(json, "profiles", value.profiles);
  if (!value.profiles.empty()) return;
  Profile& only = value.profiles.emplace_back();
  read_member(json, "runs", only.runs);
  read_member(json, "operators", only.operators);
}

}  // namespace nngauge
