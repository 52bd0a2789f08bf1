#include "base/json.h"
#include "profile/profile.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(OperatorEvent, name, type, device, run, start_ns, duration_ns, output_shapes);
NNGAUGE_JSON_DEFINE(FusedPart, name, type);
NNGAUGE_JSON_DEFINE(OperatorTime, name, type, kind, device, mean_us, share, calls, output_shapes,
                    fused);
NNGAUGE_JSON_DEFINE(KindTime, kind, operators, mean_us, share);
NNGAUGE_JSON_DEFINE(StageTime, count, min_us, mean_us, max_us);
NNGAUGE_JSON_DEFINE(TimelineEvent, operator_index, start_us, duration_us);
NNGAUGE_JSON_DEFINE(Profile, model, backend, device, runs, operators, kinds, operators_sum_us,
                    unprofiled_us, cpu_us, conversion_us, load, inference, unload, timeline, notes);

}  // namespace nngauge
