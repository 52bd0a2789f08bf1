"""pnnx and MindSpore Lite know it for pictures alone. PyTorch exports GroupNorm with three axes."""

import onnx_ir as ir

from .builder import Builder, argument, constant, require, shape

TEXT = "InstanceNormalization of what is no picture is spelt out"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    rank = len(shape(data))
    require(rank != 4)
    axes = list(range(2, rank))
    scale, bias = (
        constant(argument(node, index)).reshape([1, -1] + [1] * len(axes)) for index in (1, 2)
    )
    centred = op.Sub(data, op.ReduceMean(data, axes=axes, keepdims=1))
    variance = op.ReduceMean(op.Mul(centred, centred), axes=axes, keepdims=1)
    spread = op.Sqrt(op.Add(variance, op.given(node, "epsilon", 1e-5)))
    return op.Add(op.Mul(op.Div(centred, spread), scale), bias)
