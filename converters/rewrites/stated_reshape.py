"""Converters misread the sizes 0 and -1, and stumble over a step through five or more axes."""

import onnx_ir as ir

from .builder import Builder, argument, require, shape

TEXT = "a Reshape states all its sizes, and skips a Reshape before it"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, sizes = argument(node, 0), shape(node.outputs[0])
    while (earlier := data.producer()) and earlier.op_type in ("Reshape", "Squeeze", "Unsqueeze"):
        data = argument(earlier, 0)
    require(
        data is not node.inputs[0]
        or op.given(node, "shape") != sizes
        or op.given(node, "allowzero")
    )
    return op.reshape(data, sizes)
