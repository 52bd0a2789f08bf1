"""PyTorch indexes an attention mask in this way."""

import math

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, constant, require, shape

TEXT = "a GatherND with constant indices becomes a Gather or a Reshape"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, indices = argument(node, 0), constant(argument(node, 1))
    require(not op.given(node, "batch_dims"))
    picked, rest = shape(data)[: indices.shape[-1]], shape(data)[indices.shape[-1] :]
    rows = np.ravel_multi_index(tuple(np.moveaxis(indices % picked, -1, 0)), picked).ravel()
    if not np.array_equal(rows, np.arange(math.prod(picked))):
        data = op.Gather(op.reshape(data, [math.prod(picked), *rest]), op.constant(rows, np.int64))
    return op.reshape(data, [*indices.shape[:-1], *rest])
