"""MNN approximates Gelu, and turns the usual product with Erf into that, but not this sum."""

import math

import onnx_ir as ir

from .builder import Builder, argument, require

TEXT = "Gelu becomes 0.5x + 0.5x erf(x / sqrt 2)"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    require(op.given(node, "approximate", "none") == "none")
    x = argument(node, 0)
    half = op.Mul(x, 0.5)
    return op.Add(half, op.Mul(half, op.Erf(op.Mul(x, math.sqrt(0.5)))))
