"""ncnn gathers only the rows of a constant table."""

import numpy as np
import onnx_ir as ir

from ..job import FINITE
from .builder import Builder, argument, constant, dtype, is_constant, require, shape

TEXT = "a Gather with constant indices becomes slices"
MAX_SLICES = 64


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    sizes = shape(data)
    axis = op.given(node, "axis", 0) % len(sizes)
    indices = constant(argument(node, 1)).ravel() % sizes[axis]
    require(indices.size and not is_constant(data))
    runs = np.split(indices, np.flatnonzero(np.diff(indices) != 1) + 1)
    if len(runs) > MAX_SLICES:
        require(dtype(data).kind == "f" and sizes[axis] * indices.size <= 1 << 22)
        op.conditions.add(FINITE)
        picked = op.along(data, sizes, axis, np.arange(sizes[axis])[:, None] == indices)
    else:
        slices = [op.slice(data, axis, run[0], run[-1] + 1) for run in runs]
        picked = op.Concat(*slices, axis=axis) if len(slices) > 1 else slices[0]
    return op.reshape(picked, shape(node.outputs[0]))
