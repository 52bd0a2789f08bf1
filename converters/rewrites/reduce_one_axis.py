"""Where a single axis is an input and not an attribute, pnnx writes a layer with no axis at all."""

import math

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, constant, require, shape

TEXT = "a reduction along one axis takes an axis of size 1 along"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, axes = argument(node, 0), constant(argument(node, 1))
    require(axes.size == 1)
    sizes = shape(data)
    axis = axes.item() % len(sizes)
    # pnnx may take the first for the batch, and leave it out again.
    spare = [index for index, size in enumerate(sizes) if size == 1 and index not in (0, axis)]
    if not spare and len(sizes) > 3:
        sizes, axis = [math.prod(sizes[:axis]), sizes[axis], math.prod(sizes[axis + 1 :])], 1
    if not spare:
        data, spare = op.reshape(data, [*sizes, 1]), [len(sizes)]
    both = op.constant(sorted([axis, spare[-1]]), np.int64)
    return op.reshape(op.like(node, data, both, keepdims=1)[0], shape(node.outputs[0]))
