"""Makes attention.onnx: one attention layer as PyTorch exports it, which pnnx refuses.

~/.cache/nngauge/test-python/bin/python -m examples.make_attention
"""

from pathlib import Path

import numpy as np
import onnx

GRAPH = """<ir_version: 10, opset_import: ["" : 20]>
attention (float[1,12,16] tokens, int64[1,1,12] attention_mask) => (float[1,12,16] sums)
<float zero = {0}, float low = {-1e9}, int64 time = {1}> {
    [query] q = MatMul(tokens, weights)
    [keys] k = Transpose<perm = [0, 2, 1]>(tokens)
    [scores] scores = MatMul(q, k)
    [to_bool] keep = Cast<to = 9>(attention_mask)
    [mask] bias = Where(keep, zero, low)
    [masked] masked = Add(scores, bias)
    [softmax] p = Softmax(masked)
    [is_nan] nan = IsNaN(p)
    [guard] shares = Where(nan, zero, p)
    [mix] mixed = MatMul(shares, tokens)
    [running_sum] sums = CumSum(mixed, time)
}"""

model = onnx.parser.parse_model(GRAPH)
weights = np.random.default_rng(0).standard_normal((16, 16), np.float32) / 4
model.graph.initializer.append(onnx.numpy_helper.from_array(weights, "weights"))
onnx.save(model, Path(__file__).with_name("attention.onnx"))
