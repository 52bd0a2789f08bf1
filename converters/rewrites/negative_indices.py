"""A Kirin NPU fails on them only when the model runs."""

from collections.abc import Sequence

import onnx_ir as ir

from .builder import Builder, argument, constant, require, shape

TEXT = "Gather's negative indices count from the start"


def replace(op: Builder, node: ir.Node) -> Sequence[ir.Value]:
    data, indices = argument(node, 0), constant(argument(node, 1))
    require((indices < 0).any())
    size = shape(data)[op.given(node, "axis", 0)]
    return op.like(node, data, op.constant(indices % size, indices.dtype))
