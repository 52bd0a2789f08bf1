"""onnx2tf leaves it as a custom operator."""

import onnx_ir as ir

from . import conv_1d
from .builder import Builder, argument, constant, require

TEXT = "a grouped convolution along one axis becomes one along two"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    require(op.given(node, "group", 1) > 1 and constant(argument(node, 1)).shape[1] > 1)
    return conv_1d.replace(op, node)
