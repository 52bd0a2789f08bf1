"""Each index becomes a place in the flat tensor."""

import math

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, constant, dtype, is_constant, shape

TEXT = "GatherElements becomes a Gather from the flat tensor"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, indices = argument(node, 0), argument(node, 1)
    sizes = shape(data)
    axis = op.given(node, "axis", 0) % len(sizes)
    grid = list(np.indices(shape(indices)))
    grid[axis] = constant(indices) % sizes[axis] if is_constant(indices) else 0 * grid[axis]
    places = op.constant(np.ravel_multi_index(grid, sizes), dtype(indices))
    if not is_constant(indices):
        op.conditions.add("no index is negative")
        places = op.Add(op.Mul(indices, math.prod(sizes[axis + 1 :])), places)
    return op.Gather(op.reshape(data, [math.prod(sizes)]), places)
