"""Only NaN differs from itself."""

import onnx_ir as ir

from .builder import Builder, argument

TEXT = "IsNaN(x) becomes Not(Equal(x, x))"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    return op.Not(op.Equal(argument(node, 0), argument(node, 0)))
