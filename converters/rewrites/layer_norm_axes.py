"""Converters take the last axis for granted, and often a bias too."""

import math

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, constant, require, shape

TEXT = "LayerNormalization works on one last axis, with a scale and a bias"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    sizes = shape(data)
    axis = op.given(node, "axis", -1) % len(sizes)
    has_bias = len(node.inputs) > 2 and node.inputs[2] is not None
    require(len(node.outputs) == 1 and (axis < len(sizes) - 1 or not has_bias))
    scale, bias = constant(argument(node, 1)), constant(argument(node, 2)) if has_bias else 0
    require(np.size(scale) <= math.prod(sizes[axis:]) >= np.size(bias))
    flat = [
        op.constant(
            np.broadcast_to(np.reshape(v, np.shape(v)[axis - len(sizes) :]), sizes[axis:]).ravel(),
            scale.dtype,
        )
        for v in (scale, bias)
    ]
    rows = op.reshape(data, [*sizes[:axis], math.prod(sizes[axis:])])
    return op.reshape(op.like(node, rows, *flat, axis=-1)[0], sizes)
