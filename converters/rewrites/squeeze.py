"""With fixed sizes, these only state another shape."""

import onnx_ir as ir

from .builder import Builder, argument, shape

TEXT = "Squeeze, Unsqueeze and Flatten become Reshape"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    return op.reshape(argument(node, 0), shape(node.outputs[0]))
