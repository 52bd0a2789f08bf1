"""A Kirin NPU gathers no bytes."""

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, constant, is_constant, require

TEXT = "Gather reads its 8-bit table as floats"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    require(data.dtype in (ir.DataType.UINT8, ir.DataType.INT8))
    floats = (
        op.constant(constant(data), np.float32)
        if is_constant(data)
        else op.Cast(data, to=ir.DataType.FLOAT)
    )
    return op.Cast(op.like(node, floats, argument(node, 1))[0], to=data.dtype)
