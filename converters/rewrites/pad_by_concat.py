"""Converters know Pad only for some axes, modes and values."""

import numpy as np
import onnx_ir as ir

from .builder import Builder, argument, dtype, require, shape

TEXT = "Pad becomes Concat"


def margin(
    op: Builder, node: ir.Node, data: ir.Value, sizes: list[int], axis: int, places: range
) -> list[ir.Value]:
    """What lies at these places outside the tensor."""
    mode, size = op.given(node, "mode", "constant"), sizes[axis]
    if mode == "constant" and places:
        filler = op.given(node, "constant_value", op.given(node, "value", 0))
        block = np.full([*sizes[:axis], len(places), *sizes[axis + 1 :]], filler)
        return [op.constant(block, dtype(argument(node, 0)))]
    reach = max(map(abs, places), default=0)
    sources = np.pad(np.arange(size), reach, mode if mode != "constant" else "edge")
    return [
        op.slice(data, axis, index, index + 1) for index in sources[[p + reach for p in places]]
    ]


def replace(op: Builder, node: ir.Node) -> ir.Value:
    data, pads = argument(node, 0), op.given(node, "pads")
    sizes, count = shape(data), len(pads) // 2
    require(min(pads) >= 0 and any(pads))
    for axis, before, after in zip(
        op.given(node, "axes", range(count)), pads[:count], pads[count:], strict=True
    ):
        axis %= len(sizes)
        first = margin(op, node, data, sizes, axis, range(-before, 0))
        last = margin(op, node, data, sizes, axis, range(sizes[axis], sizes[axis] + after))
        data = op.Concat(*first, data, *last, axis=axis) if before or after else data
        sizes[axis] += before + after
    return data
