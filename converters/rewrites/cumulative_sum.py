"""A running sum is the product with a triangle of ones."""

import numpy as np
import onnx_ir as ir

from ..job import FINITE
from .builder import Builder, argument, constant, dtype, require, shape

TEXT = "CumSum becomes MatMul"
MAX_LENGTH = 2048


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    sizes = shape(data)
    axis = constant(argument(node, 1)).item() % len(sizes)
    require(dtype(data).kind == "f" and sizes[axis] <= MAX_LENGTH)
    op.conditions.add(FINITE)
    ones = np.triu(np.ones((sizes[axis], sizes[axis])), op.given(node, "exclusive", 0))
    return op.along(data, sizes, axis, ones.T if op.given(node, "reverse") else ones)
