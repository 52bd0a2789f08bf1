"""Runtimes differ in where a pool's windows end, and in what an average divides by."""

import functools
import math
from typing import Any, NamedTuple

import numpy as np
import onnx_ir as ir
from numpy.typing import NDArray

from .builder import Builder, argument, dtype, require, shape

TEXT = "pooling has its padding and its ceil_mode done by a Pad before it"
CORRECTS_SHAPES = True  # As in ceil_mode.py.


class Windows(NamedTuple):
    """Along one axis."""

    size: int
    span: int
    stride: int
    before: int
    after: int
    number: int

    @property
    def reach(self) -> int:
        """How far the last one goes past the input."""
        return (self.number - 1) * self.stride + self.span - self.before - self.size

    @property
    def rounded_up(self) -> int:
        return math.ceil((self.size + self.before + self.after - self.span) / self.stride) + 1

    def divisors(self, counts_padding: bool) -> NDArray[Any]:
        starts = np.arange(self.number) * self.stride - self.before
        low, high = (-self.before, self.size + self.after) if counts_padding else (0, self.size)
        return np.asarray(np.minimum(starts + self.span, high) - np.maximum(starts, low))


def windows_of(op: Builder, node: ir.Node) -> list[Windows]:
    kernel = op.given(node, "kernel_shape")
    rank, mode = len(kernel), op.given(node, "auto_pad", "NOTSET")
    require(len(node.outputs) == 1 and set(op.given(node, "dilations", [1])) == {1})
    pads, strides = op.given(node, "pads", [0] * 2 * rank), op.given(node, "strides", [1] * rank)
    found = []
    for axis, size in enumerate(shape(argument(node, 0))[2:]):
        span, stride, before, after = kernel[axis], strides[axis], pads[axis], pads[axis + rank]
        if mode.startswith("SAME"):
            total = max((math.ceil(size / stride) - 1) * stride + span - size, 0)
            before = total // 2 if mode == "SAME_UPPER" else total - total // 2
            after = total - before
        steps = (size + before + after - span) / stride
        count = 1 + (math.ceil(steps) if op.given(node, "ceil_mode") else math.floor(steps))
        count -= (count - 1) * stride >= size + before
        found.append(Windows(size, span, stride, before, after, count))
    return found


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, windows = argument(node, 0), windows_of(op, node)
    pads = [0, 0, *(w.before for w in windows), 0, 0, *(max(w.reach, 0) for w in windows)]
    require(dtype(data).kind == "f" and any(w.before or w.after or w.reach for w in windows))
    is_max = node.op_type == "MaxPool"
    if any(pads):
        filler = float(np.finfo(dtype(data)).min) if is_max else 0.0
        data = op.Pad(data, pads=pads, **{"constant_value" if op.opset >= 11 else "value": filler})
    pooled = op.like(
        node, data, pads=[0] * 2 * len(windows), auto_pad=None, ceil_mode=None, dilations=None
    )[0]
    if is_max:
        return pooled
    counts_padding = bool(op.given(node, "count_include_pad"))
    factors = functools.reduce(
        np.multiply.outer, [w.span / w.divisors(counts_padding) for w in windows]
    )
    return op.Mul(pooled, op.constant(factors[None, None], dtype(argument(node, 0))))
