"""A Kirin 8020 has the strict comparisons alone."""

import onnx_ir as ir

from .builder import Builder, argument, dtype

TEXT = "LessOrEqual becomes Not(Greater), and GreaterOrEqual Not(Less)"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    if dtype(argument(node, 0)).kind == "f":
        op.conditions.add("it compares no NaN")
    return op.Not((op.Greater if node.op_type == "LessOrEqual" else op.Less)(*node.inputs))
