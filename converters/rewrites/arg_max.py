"""ncnn is built without its ArgMax layer."""

import numpy as np
import onnx_ir as ir

from ..job import FINITE
from .builder import Builder, argument, dtype, require, shape

TEXT = "ArgMax and ArgMin become ReduceMax and arithmetic"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    require(dtype(data) == np.float32)
    op.conditions.add(FINITE)
    sizes = shape(data)
    axis = op.given(node, "axis", 0) % len(sizes)
    data = op.Neg(data) if node.op_type == "ArgMin" else data
    is_best = op.Sub(1, op.is_positive(op.Sub(op.ReduceMax(data, axes=[axis], keepdims=1), data)))
    # Among equals, the one with the highest rank wins.
    ranks = np.arange(sizes[axis]).reshape([1] * axis + [-1] + [1] * (len(sizes) - axis - 1))
    last = op.given(node, "select_last_index")
    ranked = op.Mul(is_best, ranks if last else sizes[axis] - 1 - ranks)
    rank = op.ReduceMax(ranked, axes=[axis], keepdims=op.given(node, "keepdims", 1))
    return op.Cast(rank if last else op.Sub(sizes[axis] - 1, rank), to=ir.DataType.INT64)
