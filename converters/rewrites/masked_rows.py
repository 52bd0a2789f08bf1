"""The slower stand-in for nan_guard.py, for inputs in which a row is wholly masked."""

import onnx_ir as ir

from .builder import Builder, argument, require
from .nan_guard import guarded_softmax

TEXT = "attention's Where(IsNaN(p), 0, p) becomes arithmetic that zeroes wholly masked rows"
OP_TYPES = "Where"
FLOOR = -6e4  # fp16 holds it.


def replace(op: Builder, node: ir.Node) -> ir.Value:
    softmax = guarded_softmax(op, node)
    require(op.opset >= 13)
    op.conditions.add(f"no score is NaN, and those that are not masked lie above {FLOOR:.0f}")
    scores = op.Max(argument(softmax, 0), FLOOR)
    best = op.ReduceMax(scores, axes=[op.given(softmax, "axis", -1)], keepdims=1)
    return op.Mul(op.like(softmax, scores)[0], op.is_positive(op.Sub(best, FLOOR)))
