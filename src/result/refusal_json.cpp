#include "base/json.h"
#include "result/refusal.h"

namespace nngauge {

NNGAUGE_JSON_DEFINE(NodeTensor, name, dtype, shape, constant);
NNGAUGE_JSON_DEFINE(BlamedNode, name, op_type, attributes, inputs, outputs);
NNGAUGE_JSON_DEFINE(FailingPart, nodes, alike, error, reproducer, real_weights, inputs,
                    real_inputs);
NNGAUGE_JSON_DEFINE(Refusal, stage, nodes, op_types, reproducer, real_weights, parts, end, runs);
NNGAUGE_JSON_DEFINE(Rewrite, name, text, nodes, condition);

}  // namespace nngauge
