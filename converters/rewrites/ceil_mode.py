"""ONNX leaves out a last window that would start in the padding, and MNN keeps it."""

from collections.abc import Sequence

import onnx_ir as ir

from .builder import Builder, require
from .padded_pool import windows_of

TEXT = "pooling with ceil_mode, whose last window would lie in the padding, rounds down"
CORRECTS_SHAPES = True  # Before operator set 22, ONNX's own inference keeps that window too.


def replace(op: Builder, node: ir.Node) -> Sequence[ir.Value]:
    require(op.given(node, "ceil_mode"))
    windows = windows_of(op, node)
    require(any(window.number < window.rounded_up for window in windows))
    # More padding would change the divisor of an average that counts it.
    require(all(w.reach <= w.after for w in windows) or not op.given(node, "count_include_pad"))
    pads = [w.before for w in windows] + [max(w.reach, w.after) for w in windows]
    return op.like(node, ceil_mode=None, auto_pad=None, pads=pads)
