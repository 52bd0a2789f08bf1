"""PyTorch states allowzero on every Reshape, and keeps those that change nothing."""

import onnx_ir as ir

from .builder import Builder, argument, require, shape

TEXT = "a Reshape that changes nothing is dropped"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    require(shape(data) == shape(node.outputs[0]) and not node.outputs[0].is_graph_output())
    return data
