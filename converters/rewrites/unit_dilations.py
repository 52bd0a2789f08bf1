"""MindSpore Lite's converter refuses the attribute, whatever its value."""

from collections.abc import Sequence

import onnx_ir as ir

from .builder import Builder, require

TEXT = "pooling no longer states dilations of 1"


def replace(op: Builder, node: ir.Node) -> Sequence[ir.Value]:
    require(set(op.given(node, "dilations", [])) == {1})
    return op.like(node, dilations=None)
