"""ncnn has no booleans, and MindSpore Lite lacks casts to and from them."""

import functools

import numpy as np
import onnx_ir as ir

from ..job import FINITE, REWRITTEN
from .builder import Builder, argument, constant, dtype, is_constant, require

TEXT = "a boolean mask is computed in floats of 0 and 1"
MOVES = {"Identity", "Reshape", "Flatten", "Squeeze", "Unsqueeze", "Transpose", "Expand", "Tile"}
MOVES |= {"Slice", "Gather", "GatherND", "GatherElements"}
FLOAT = np.dtype(np.float32)
FP16_MAX = 65504
SMALL = "the integers that it computes with stay below 2 to the 24th"


def is_not_zero(op: Builder, value: ir.Value, whole: bool) -> ir.Value:
    size = op.Abs(value)
    op.conditions |= set() if whole else {FINITE}
    return op.Clip(size, min=0.0, max=1.0) if whole else op.is_positive(size)


def compared(op: Builder, node: ir.Node) -> ir.Value:
    kind = dtype(argument(node, 0)).kind
    require(kind in "biuf")
    op.conditions |= {"f": {FINITE}, "b": set()}.get(kind, {SMALL})
    a, b = (as_float(op, argument(node, index)) for index in (0, 1))
    if node.op_type == "Equal":
        return op.Sub(1, is_not_zero(op, op.Sub(a, b), whole=False))
    greater = node.op_type in ("Greater", "LessOrEqual")
    holds = op.is_positive(op.Sub(a, b) if greater else op.Sub(b, a))
    return op.Sub(1, holds) if node.op_type.endswith("OrEqual") else holds


def keeps_values(cast: ir.Node) -> bool:
    """What a rewrite casts to integers is whole already."""
    widens = np.can_cast(dtype(argument(cast, 0)), dtype(cast.outputs[0]))
    return bool(widens) or REWRITTEN in str(cast.name)


@functools.lru_cache(maxsize=4096)
def as_float(op: Builder, value: ir.Value) -> ir.Value:
    """Of booleans or small whole numbers, from as far up the graph as can be."""
    if is_constant(value):
        return op.constant(constant(value), FLOAT)
    if dtype(value) == FLOAT:
        return value
    node = value.producer()
    kind = node.op_type if node else ""
    if node and kind in ("Equal", "Greater", "Less", "GreaterOrEqual", "LessOrEqual"):
        return compared(op, node)
    if node and kind == "Cast" and dtype(value).kind == "b":
        source = argument(node, 0)
        return is_not_zero(op, as_float(op, source), dtype(source).kind != "f")
    if node and kind == "Cast" and keeps_values(node):
        return as_float(op, argument(node, 0))
    if node and kind in ("Add", "Sub", "Mul"):
        op.conditions.add(SMALL)
        compute = {"Add": op.Add, "Sub": op.Sub, "Mul": op.Mul}[kind]
        return compute(*(as_float(op, argument(node, index)) for index in (0, 1)))
    if node and kind in MOVES:
        result = op.like(node, as_float(op, argument(node, 0)), *node.inputs[1:])[0]
        result.dtype = ir.DataType.FLOAT
        return result
    if node and kind in ("And", "Or", "Xor", "Not", "Concat"):
        floats = [as_float(op, argument(node, index)) for index in range(len(node.inputs))]
        if kind == "Concat":
            return op.Concat(*floats, axis=op.given(node, "axis"))
        if kind == "Xor":
            return op.Abs(op.Sub(*floats))
        return (
            op.Sub(1, *floats) if kind == "Not" else (op.Mul if kind == "And" else op.Max)(*floats)
        )
    return op.Cast(value, to=ir.DataType.FLOAT)


def where_chosen(op: Builder, chosen: ir.Value, value: ir.Value) -> ir.Value:
    """That value, and 0 elsewhere."""
    if not is_constant(value):
        op.conditions.add(FINITE)
    elif (np.abs(number := constant(value)) > FP16_MAX).any():
        # In fp16 such a number is infinite, and its product with 0 is NaN. Squaring reaches
        # infinity in any arithmetic, and leaves 0 alone.
        require(number.size == 1)
        endless = op.Mul(chosen, FP16_MAX)
        for _ in range(4):
            endless = op.Mul(endless, endless)
        size = op.Min(endless, np.abs(number)) if np.isfinite(number) else endless
        return op.Neg(size) if number < 0 else size
    return op.Mul(chosen, value)


def replace(op: Builder, node: ir.Node) -> ir.Value:
    first = argument(node, 0)
    require(node.outputs[0].dtype == ir.DataType.FLOAT and first.dtype and dtype(first).kind != "f")
    mask = as_float(op, first)
    if node.op_type == "Cast":
        computed = not op.nodes or any(made.op_type not in MOVES | {"Cast"} for made in op.nodes)
        require(computed or moves_an_input(op))
        return mask
    terms = [
        where_chosen(op, mask if index == 1 else op.Sub(1, mask), value)
        for index, value in ((1, argument(node, 1)), (2, argument(node, 2)))
        if not (is_constant(value) and constant(value).shape == () and constant(value) == 0)
    ]
    require(terms)
    return op.Add(*terms) if len(terms) == 2 else terms[0]


def moves_an_input(op: Builder) -> bool:
    """Then the Cast has come up to that input, where a converter can leave it out."""
    return len(op.nodes) > 1 and argument(op.nodes[0], 0).is_graph_input()
