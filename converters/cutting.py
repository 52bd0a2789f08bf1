"""Cuts parts out of a graph, each a model with the input that it gets in the whole."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import onnx
from onnx import TensorProto, helper, numpy_helper

from . import reference
from .graph import reads
from .job import shape_of
from .reference import Tensors

FLOATS = {TensorProto.FLOAT, TensorProto.FLOAT16, TensorProto.DOUBLE}
# Their inputs after the first are sizes, axes and bounds, which converters need to be constant.
SETTLED = {"Reshape", "Expand", "Tile", "Slice", "Pad", "Resize", "Upsample", "Split", "Clip"}
SETTLED |= {"Squeeze", "Unsqueeze", "TopK", "CumSum", "Trilu", "OneHot"}


def settings_of(node: onnx.NodeProto) -> list[str]:
    if node.op_type in SETTLED or node.op_type.startswith("Reduce"):
        return list(node.input[1:])
    return list(node.input) if node.op_type in ("Range", "ConstantOfShape") else []


class Part(NamedTuple):
    model: onnx.ModelProto
    inputs: Tensors
    values: Tensors  # Of its inputs and outputs.


def value_info(name: str, values: Any) -> onnx.ValueInfoProto:
    if isinstance(values, list):
        kind = helper.np_dtype_to_tensor_dtype(values[0].dtype) if values else TensorProto.FLOAT
        return helper.make_tensor_sequence_value_info(name, kind, None)
    kind = helper.np_dtype_to_tensor_dtype(values.dtype)
    return helper.make_tensor_value_info(name, kind, values.shape)


class Graph:
    """Nodes go by their index, in the order in which they run."""

    def __init__(self, model: onnx.ModelProto, sample: Tensors) -> None:
        self.model = model
        self.nodes = list(model.graph.node)
        self.reads = [reads(node) for node in self.nodes]
        self.stored = {tensor.name: tensor for tensor in model.graph.initializer}
        self.outputs = {value.name: value for value in model.graph.output}
        self.writer = {name: i for i, node in enumerate(self.nodes) for name in node.output if name}
        self.readers = defaultdict(list)
        for index, names in enumerate(self.reads):
            for name in names:
                self.readers[name].append(index)
        self.known = {
            value.name: sample[value.name].astype(
                helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type)
            )
            for value in model.graph.input
        }
        self.types = self.infer_types()

    def model_of(
        self, members: Iterable[int], inputs: Any, outputs: Any, stored: Iterable[TensorProto]
    ) -> onnx.ModelProto:
        nodes = [self.nodes[index] for index in sorted(members)]
        graph = helper.make_graph(nodes, "part", inputs, outputs, list(stored))
        return helper.make_model(
            graph,
            opset_imports=self.model.opset_import,
            ir_version=self.model.ir_version,
            functions=self.model.functions,
        )

    def infer_types(self) -> dict[str, onnx.ValueInfoProto]:
        large = {name: t for name, t in self.stored.items() if math.prod(t.dims) > 64}
        inputs = [value_info(name, values) for name, values in self.known.items()]
        inputs += [helper.make_tensor_value_info(n, t.data_type, t.dims) for n, t in large.items()]
        small = [tensor for name, tensor in self.stored.items() if name not in large]
        light = self.model_of(range(len(self.nodes)), inputs, [], small)
        graph = onnx.shape_inference.infer_shapes(light, data_prop=True).graph
        return {value.name: value for value in (*graph.input, *graph.value_info)}

    def is_real(self, name: str) -> bool:
        """Whether it holds floats. A cut through masks, indices or sizes would hand the converter
        inputs that it refuses for their type alone.
        """
        kind = self.types[name].type if name in self.types else None
        return (
            kind is None or kind.WhichOneof("value") is None or kind.tensor_type.elem_type in FLOATS
        )

    def cut_points(self) -> list[int]:
        """Every other node belongs to those that read it."""
        return [
            index
            for index, node in enumerate(self.nodes)
            if any(name in self.outputs or self.is_real(name) for name in node.output if name)
            and any(name in self.outputs or self.readers[name] for name in node.output if name)
        ]

    def with_writers(self, members: Iterable[int], without: Collection[int]) -> list[int]:
        """Adds the nodes that compute their masks, indices and sizes."""
        found, waiting = set(), list(members)
        while waiting:
            if (index := waiting.pop()) not in found:
                found.add(index)
                writers = (self.writer.get(n) for n in self.reads[index] if not self.is_real(n))
                waiting += [i for i in writers if i is not None and i not in without]
        return sorted(found)

    def nearest_first(self, start: int, members: Collection[int]) -> list[int]:
        order = [start]
        for index in order:
            near = [self.writer.get(name) for name in self.reads[index]]
            near += [i for name in self.nodes[index].output for i in self.readers[name]]
            order += [
                i for i in dict.fromkeys(near) if i is not None and i in members and i not in order
            ]
        return order + [index for index in members if index not in order]

    def read_from_outside(self, members: Collection[int]) -> list[str]:
        names = (name for index in sorted(members) for name in self.reads[index])
        return [name for name in dict.fromkeys(names) if self.writer.get(name) not in members]

    def values(self, names: Collection[str]) -> Tensors:
        """Runs only what lies between these and the tensors that are known already."""
        wanted = [name for name in names if name not in self.known]
        members, waiting = set(), list(wanted)
        while waiting:
            name = waiting.pop()
            if name not in self.known and (index := self.writer.get(name)) is not None:
                waiting += [] if index in members else self.reads[index]
                members.add(index)
        if wanted:
            outside = self.read_from_outside(members)
            given = {name: self.known[name] for name in outside if name not in self.stored}
            model = self.model_of(
                members,
                [value_info(name, values) for name, values in given.items()],
                [helper.make_empty_tensor_value_info(name) for name in wanted],
                (self.stored[name] for name in outside if name in self.stored),
            )
            found = reference.run(model, [given])[0]
            self.known |= {name: v for name, v in found.items() if not isinstance(v, list)}
            return {name: found[name] if name in found else self.known[name] for name in names}
        return {name: self.known[name] for name in names}

    def cut(self, nodes: Iterable[int]) -> Part:
        members = set(nodes)
        outside = self.read_from_outside(members)
        fed = [name for name in outside if name not in self.stored]

        def is_output(name: str) -> bool:
            inside = [reader in members for reader in self.readers[name]]
            return name in self.outputs or (
                not all(inside) and (self.is_real(name) or not any(inside))
            )

        given = [n for i in sorted(members) for n in self.nodes[i].output if n and is_output(n)]
        values = self.values([*fed, *given])
        settings = {name for index in members for name in settings_of(self.nodes[index])}
        frozen = [name for name in fed if name in settings and name in self.writer]
        inputs = {name: values[name] for name in fed if name not in frozen}
        stored = [self.stored[name] for name in outside if name in self.stored]
        model = self.model_of(
            members,
            [value_info(name, array) for name, array in inputs.items()],
            [
                self.outputs[name]
                if name in self.outputs and isinstance(values[name], list)
                else value_info(name, values[name])
                for name in given
            ],
            stored + [numpy_helper.from_array(values[name], name) for name in frozen],
        )
        return Part(model, inputs, values)

    def signature(self, index: int) -> object:
        """The same for nodes that differ in their names and weights alone."""

        def form(name: str) -> object:
            if tensor := self.stored.get(name):
                is_weight = tensor.data_type in FLOATS and math.prod(tensor.dims) > 1
                is_weight &= name not in settings_of(node)
                data = None if is_weight else numpy_helper.to_array(tensor).tobytes()
                return tensor.data_type, tuple(tensor.dims), data
            value = self.types.get(name)
            if not value or not value.type.tensor_type.HasField("shape") or 0 in shape_of(value):
                return name
            return value.type.tensor_type.elem_type, tuple(shape_of(value))

        node = self.nodes[index]
        attributes = tuple(sorted(item.SerializeToString() for item in node.attribute))
        return node.op_type, attributes, len(node.output), tuple(map(form, node.input))

    def first_of_each_kind(self, indexes: list[int]) -> list[int]:
        return sorted({self.signature(index): index for index in reversed(indexes)}.values())

    def likenesses(self, members: list[int]) -> list[list[int]]:
        """The other places where such nodes stand, joined in the same way and in their order."""

        def pair(own: int, other: int | None, pairs: dict[int, int]) -> bool:
            if other is None or self.signature(own) != self.signature(other):
                return False
            pairs[own] = other
            return all(
                pair(self.writer[a], self.writer.get(b), pairs)
                for a, b in zip(self.nodes[own].input, self.nodes[other].input, strict=True)
                if self.writer.get(a) in members
            )

        last, found = members[-1], []
        for index, node in enumerate(self.nodes):
            pairs: dict[int, int] = {}
            if index == last or node.op_type != self.nodes[last].op_type:
                continue
            if pair(last, index, pairs) and len(pairs) == len(members):
                found.append([pairs[own] for own in members])
        return found
