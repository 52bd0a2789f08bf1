"""MindSpore Lite's NPU delegate refuses a Clip that was fused into an activation. In release 2.0.0
the converter's list of fusions to leave out has no effect on that.
"""

import onnx_ir as ir

from .builder import Builder, argument

TEXT = "Clip becomes Max and Min, which are not fused into an activation"


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data = argument(node, 0)
    low, high = op.given(node, "min"), op.given(node, "max")
    data = data if low is None else op.Max(data, low)
    return data if high is None else op.Min(data, high)
