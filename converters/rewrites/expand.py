"""Both only repeat a tensor."""

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, require, shape

TEXT = "Expand and Tile become Concat"
MAX_COPIES = 64


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, sizes = argument(node, 0), shape(node.outputs[0])
    own = [1] * (len(sizes) - len(shape(data))) + shape(data)
    data = op.reshape(data, own)
    for axis, (old, new) in enumerate(zip(own, sizes, strict=True)):
        if new > MAX_COPIES * old:
            require(old == 1)
            data = op.Mul(data, np.ones([new] + [1] * (len(sizes) - axis - 1)))
        elif new != old:
            data = op.Concat(*[data] * (new // old), axis=axis)
    return data
