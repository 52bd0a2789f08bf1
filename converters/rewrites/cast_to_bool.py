"""MindSpore Lite cannot cast integers to bool."""

import onnx_ir as ir

from .builder import Builder, argument, dtype, require

TEXT = "a Cast of integers to bool becomes Not(Equal(x, 0))"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    require(op.given(node, "to") == ir.DataType.BOOL and data.dtype and dtype(data).kind == "i")
    return op.Not(op.Equal(data, 0))
