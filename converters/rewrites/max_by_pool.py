"""pnnx knows ReduceMax and ReduceMin only for one axis that is an attribute."""

import math

import onnx_ir as ir

from ..job import FINITE
from .builder import Builder, argument, dtype, require, shape

TEXT = "ReduceMax and ReduceMin become MaxPool"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, axes = argument(node, 0), op.given(node, "axes")
    require(axes and (len(axes) > 1 or "axes" not in node.attributes) and dtype(data).kind == "f")
    op.conditions.add(FINITE)
    sizes = shape(data)
    is_min = node.op_type == "ReduceMin"
    data = op.Neg(data) if is_min else data
    for axis in (listed % len(sizes) for listed in axes):
        picture = [1, math.prod(sizes[:axis]), sizes[axis], math.prod(sizes[axis + 1 :])]
        data = op.MaxPool(op.reshape(data, picture), kernel_shape=[sizes[axis], 1], strides=[1, 1])
        sizes[axis] = 1
    return op.reshape(op.Neg(data) if is_min else data, shape(node.outputs[0]))
