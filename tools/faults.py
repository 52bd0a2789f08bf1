"""Spoils one convolution of an ONNX model, for the tests and the benchmark of `diverge`."""

import numpy as np
import onnx
from onnx import numpy_helper


def spoiled(model: onnx.ModelProto, output: str, fault: str, channel: int = 1) -> onnx.ModelProto:
    """`scale` multiplies the weights by 1.05; `channel` ruins one; `shuffle` ruins all."""
    copy = onnx.ModelProto()
    copy.CopyFrom(model)
    node = next(node for node in copy.graph.node if node.output[0] == output)
    stored = next(tensor for tensor in copy.graph.initializer if tensor.name == node.input[1])
    weights = numpy_helper.to_array(stored).copy()
    random = np.random.default_rng(0)
    if fault == "scale":
        weights *= 1.05
    elif fault == "channel":
        weights[channel] = random.standard_normal(weights[channel].shape) * 3 * weights.std()
    else:
        weights = random.permutation(weights.ravel()).reshape(weights.shape)
    stored.CopyFrom(numpy_helper.from_array(weights, stored.name))
    return copy
