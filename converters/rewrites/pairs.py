"""Many converters know these operators for two inputs, or not at all."""

import functools

import onnx_ir as ir

from .builder import Builder, argument, require

TEXT = "Sum, Mean, Max and Min take their inputs in pairs"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    values = [argument(node, index) for index in range(len(node.inputs))]
    adds = node.op_type in ("Sum", "Mean")
    require(adds or len(values) != 2)
    result = functools.reduce(op.Add if adds else getattr(op, node.op_type), values)
    return op.Div(result, len(values)) if node.op_type == "Mean" else result
