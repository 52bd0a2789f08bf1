"""A negative amount cuts off."""

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, require, shape

TEXT = "a Pad with negative amounts becomes a Slice"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, pads = argument(node, 0), op.given(node, "pads")
    require(min(pads) < 0)
    count = len(pads) // 2
    axes = op.given(node, "axes", list(range(count)))
    for axis, before, after in zip(axes, pads[:count], pads[count:], strict=True):
        if min(before, after) < 0:
            data = op.slice(
                data, axis, max(-before, 0), after if after < 0 else shape(argument(node, 0))[axis]
            )
    rest = [max(amount, 0) for amount in pads]
    if not any(rest):
        return data
    if "pads" in node.attributes:
        return op.like(node, data, pads=rest)[0]
    return op.like(node, data, op.constant(rest, np.int64), *node.inputs[2:])[0]
