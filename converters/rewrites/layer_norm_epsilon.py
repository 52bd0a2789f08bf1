"""MindSpore Lite's converter drops the operator's epsilon, but keeps that of this form."""

import onnx_ir as ir

from .builder import Builder, require

TEXT = "LayerNormalization is spelt out, so that it keeps its epsilon"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, scale, *bias = (value for value in node.inputs if value)
    require(len(node.outputs) == 1 and data.shape is not None)
    rank = len(data.shape or ())
    axes = list(range(op.given(node, "axis", -1) % rank - rank, 0))
    centred = op.Sub(data, op.ReduceMean(data, axes=axes, keepdims=1))
    variance = op.ReduceMean(op.Pow(centred, 2), axes=axes, keepdims=1)
    spread = op.Sqrt(op.Add(variance, op.given(node, "epsilon", 1e-5)))
    scaled = op.Mul(op.Div(centred, spread), scale)
    return op.Add(scaled, *bias) if bias else scaled
