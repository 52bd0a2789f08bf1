"""What a rewrite reads a node with, and builds its replacement with."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import onnx
import onnx_ir as ir
from numpy.typing import NDArray

from ..job import REWRITTEN, origin_of

NUMBERS = itertools.count()


class Unfit(Exception):
    """The rewrite is not for this node."""


def require(condition: object) -> None:
    if not condition:
        raise Unfit


def argument(node: ir.Node, index: int) -> ir.Value:
    value = node.inputs[index] if index < len(node.inputs) else None
    if value is None:
        raise Unfit
    return value


def shape(value: ir.Value) -> list[int]:
    if value.shape is None or not value.shape.is_static():
        raise Unfit
    return list(value.shape.numpy())


def is_constant(value: ir.Value) -> bool:
    return ir.convenience.get_const_tensor(value) is not None


def constant(value: ir.Value) -> NDArray[Any]:
    tensor = ir.convenience.get_const_tensor(value)
    if tensor is None:
        raise Unfit
    return np.asarray(tensor.numpy())


def dtype(value: ir.Value) -> "np.dtype[Any]":
    return constant(value).dtype if value.dtype is None else np.dtype(value.dtype.numpy())


def maker(value: ir.Value, *op_types: str) -> ir.Node:
    node = value.producer()
    if node is None or node.op_type not in op_types:
        raise Unfit
    return node


class Builder:
    """`op.Add(x, 1)` adds a node. A number takes the type of the first input. What some operator
    sets take as an attribute and others as an input, such as `axes`, is given by name.
    """

    def __init__(self, model: ir.Model, node: ir.Node) -> None:
        self.model = model
        self.opset = model.opset_imports[""]
        self.stem = origin_of(node.name or node.op_type) + REWRITTEN
        self.nodes: list[ir.Node] = []
        self.fresh_names: set[str] = set()
        self.conditions: set[str] = set()  # None if the replacement holds for all inputs.

    def schema(self, op_type: str) -> onnx.defs.OpSchema:
        require(onnx.defs.has(op_type, self.opset))
        return onnx.defs.get_schema(op_type, self.opset)

    def given(self, node: ir.Node, name: str, default: Any = None) -> Any:
        """An attribute, or an input that must be constant."""
        names = [formal.name for formal in self.schema(node.op_type).inputs]
        value = dict(zip(names, node.inputs, strict=False)).get(name)
        if value is not None:
            return constant(value).tolist()
        found = node.attributes[name].value if name in node.attributes else default
        return list(found) if isinstance(found, tuple) else found

    def add(
        self, op_type: str, inputs: Sequence[ir.Value | None], attributes: Any, outputs: int = 1
    ) -> ir.Node:
        node = ir.node(op_type, inputs, attributes, num_outputs=outputs)
        node.name = f"{self.stem}{next(NUMBERS)}"
        for index, value in enumerate(node.outputs):
            value.name = f"{node.name}_{index}"
            self.fresh_names.add(value.name)
        self.nodes.append(node)
        return node

    def constant(self, values: Any, kind: Any = None) -> ir.Value:
        tensor = ir.tensor(np.array(values, kind, order="C"))
        value = self.add("Constant", [], {"value": tensor}).outputs[0]
        value.dtype, value.shape = tensor.dtype, ir.Shape(tensor.shape.numpy())
        return value

    def like(self, node: ir.Node, *inputs: ir.Value | None, **changes: Any) -> Sequence[ir.Value]:
        """That node on other inputs. An attribute that is given as None is left out."""
        attributes = {**node.attributes, **changes}
        kept = {name: value for name, value in attributes.items() if value is not None}
        return self.add(node.op_type, inputs or node.inputs, kept, len(node.outputs)).outputs

    def __getattr__(self, op_type: str) -> Callable[..., ir.Value]:
        def build(*operands: Any, **named: Any) -> ir.Value:
            schema = self.schema(op_type)
            typed = next((v for v in operands if isinstance(v, ir.Value) and v.dtype), None)
            own = dtype(typed) if typed else np.dtype(np.float32)
            inputs: list[ir.Value | None] = [
                v if isinstance(v, ir.Value) else self.constant(v, own) for v in operands
            ]
            for formal in schema.inputs[len(inputs) :]:
                value = named.pop(formal.name, None)
                kind: Any = own if formal.type_str == schema.inputs[0].type_str else np.int64
                kind = np.float32 if formal.type_str == "tensor(float)" else kind
                inputs.append(None if value is None else self.constant(value, kind))
            while inputs and inputs[-1] is None:
                inputs.pop()
            result = self.add(op_type, inputs, named).outputs[0]
            if "to" in named:
                result.dtype = ir.DataType(named["to"])
            elif typed and typed.dtype and schema.outputs[0].type_str == schema.inputs[0].type_str:
                result.dtype = typed.dtype
            return result

        return build

    def reshape(self, value: ir.Value, sizes: Sequence[int]) -> ir.Value:
        require(0 not in sizes)
        if value.shape is not None and list(value.shape) == list(sizes):
            return value
        result = self.Reshape(value, shape=list(sizes))
        result.shape = ir.Shape(sizes)
        return result

    def transpose(self, value: ir.Value, order: Sequence[int]) -> ir.Value:
        return value if list(order) == sorted(order) else self.Transpose(value, perm=list(order))

    def slice(self, value: ir.Value, axis: int, start: int, end: int) -> ir.Value:
        return self.Slice(value, starts=[start], ends=[end], axes=[axis])

    def is_positive(self, value: ir.Value) -> ir.Value:
        """1 or 0, in floats."""
        return self.Ceil(self.Clip(value, min=0.0, max=1.0))

    def along(self, value: ir.Value, sizes: Sequence[int], axis: int, matrix: Any) -> ir.Value:
        """Multiplies by a matrix of (old size, new size) along one axis."""
        before, after = int(np.prod(sizes[:axis])), int(np.prod(sizes[axis + 1 :]))
        rows = self.reshape(value, [before, sizes[axis], after])
        if after > 1:
            rows = self.Transpose(rows, perm=[0, 2, 1])
        rows = self.MatMul(self.reshape(rows, [before * after, sizes[axis]]), matrix)
        if after > 1:
            rows = self.Transpose(
                self.reshape(rows, [before, after, matrix.shape[1]]), perm=[0, 2, 1]
            )
        return self.reshape(rows, [*sizes[:axis], matrix.shape[1], *sizes[axis + 1 :]])
