"""Rewrites at a graph's inputs and outputs, for converters that would lose or transpose them."""

import re

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from .graph import graphs_in
from .job import Job, replace, shape_of

# Converters drop these where they change nothing.
COPIES = {"Identity", "Dropout", "Cast", "Reshape", "Flatten", "Squeeze", "Unsqueeze"}
# As in `onnx_layout.cpp`, and those that a picture's channels may be picked or swapped by.
KEEP_AXES = {"Identity", "Cast", "QuantizeLinear", "DequantizeLinear", "Pad", "Resize", "Concat"}
KEEP_AXES |= {"Add", "Sub", "Mul", "Div", "Max", "Min", "Abs", "Neg", "Exp", "Clip", "Softmax"}
KEEP_AXES |= {"Relu", "LeakyRelu", "PRelu", "Elu", "Gelu", "Sigmoid", "HardSigmoid", "HardSwish"}
KEEP_AXES |= {"Tanh", "Slice", "Split", "Gather"}
FOR_PICTURES = re.compile("Conv|Pool$|(Batch|Instance)Normalization|DepthToSpace|SpaceToDepth")


def is_cube(shape: list[int]) -> bool:
    """With its channels last, it would have the same shape."""
    return len(shape) >= 3 and len(set(shape[1:])) == 1 and shape[1] > 1


def rename(graph: onnx.GraphProto, old: str, new: str) -> None:
    for inner in graphs_in(graph):
        for node in inner.node:
            # MindSpore Lite names a tensor after its node.
            node.name = new if node.name == old else node.name
            for names in (node.input, node.output):
                names[:] = [new if name == old else name for name in names]


def move_channels_last(job: Job, value: onnx.ValueInfoProto) -> None:
    """Of an input with four axes."""
    transpose_input(job, value, [0, 3, 1, 2])


def move_channels_first(job: Job, value: onnx.ValueInfoProto) -> None:
    transpose_input(job, value, [0, 2, 3, 1])


def transpose_input(job: Job, value: onnx.ValueInfoProto, order: list[int]) -> None:
    """The input gets the shape that `order` turns into its present one."""
    graph, inner = job.model.graph, f"{value.name}_transposed"
    rename(graph, value.name, inner)
    graph.node.insert(0, helper.make_node("Transpose", [value.name], [inner], perm=order))
    shape = [shape_of(value)[order.index(axis)] for axis in range(len(order))]
    value.type.CopyFrom(helper.make_tensor_type_proto(value.type.tensor_type.elem_type, shape))


def is_picture(job: Job, value: onnx.ValueInfoProto) -> bool:
    """Whether an input is one with its channels first: it has one, three or four of them, and goes
    into a convolution or a pool with its axes in place. Only such an input changes its layout.
    """
    shape = shape_of(value)
    if len(shape) != 4 or value.name in job.layouts:
        return len(shape) == 4 and job.layouts.get(value.name) == "NCHW"
    names = {value.name}
    for node in job.model.graph.node:
        if not names.intersection(node.input):
            continue
        if node.op_type in KEEP_AXES:
            names.update(node.output)
        elif FOR_PICTURES.search(node.op_type):
            # The shape of a cube's port would not show that its channels have stayed first.
            return shape[1] in (1, 3, 4) or is_cube(shape)
    return False


def flatten_cubes(job: Job) -> None:
    """For converters that move an output's channels last as they please."""
    graph = job.model.graph
    for index, value in enumerate(graph.output):
        shape = shape_of(value)
        if not is_cube(shape):
            continue
        inner, sizes = f"nngauge_cube_{index}", f"nngauge_cube_{index}_size"
        rename(graph, value.name, inner)
        count = int(np.prod(shape))
        graph.initializer.append(numpy_helper.from_array(np.array([count], np.int64), sizes))
        graph.node.append(helper.make_node("Reshape", [inner, sizes], [value.name], sizes))
        value.type.CopyFrom(
            helper.make_tensor_type_proto(value.type.tensor_type.elem_type, [count])
        )
        job.steps.append(
            f"output '{value.name}' is flat, in the source's order, "
            f"since the shape {shape} would not show its layout"
        )


def separate_outputs(job: Job) -> None:
    """An output that only copies an input or another output would merge with that, and one of the
    two names would go. No converter sees through the maximum of a tensor and itself.
    """
    graph = job.model.graph
    sources = {node.output[0]: node.input[0] for node in graph.node if node.op_type in COPIES}

    def origin(name: str) -> str:
        while name in sources:
            name = sources[name]
        return name

    def form(value: onnx.ValueInfoProto) -> tuple[str, int, list[int]]:
        return origin(value.name), value.type.tensor_type.elem_type, shape_of(value)

    taken = [form(end) for end in (*graph.input, *graph.output) if end.name not in sources]
    for index, value in enumerate(graph.output):
        if value.name not in sources:
            continue
        if form(value) not in taken:
            taken.append(form(value))
            continue
        inner = f"nngauge_copy_{index}"
        rename(graph, value.name, inner)
        kind = "And" if value.type.tensor_type.elem_type == TensorProto.BOOL else "Max"
        graph.node.append(helper.make_node(kind, [inner, inner], [value.name], f"{inner}_node"))
        job.steps.append(f"output '{value.name}' is copied by a {kind}, so that it keeps its name")


def drop_unused_inputs(job: Job) -> None:
    graph = job.model.graph
    used = {value.name for value in graph.output}
    used |= {name for inner in graphs_in(graph) for node in inner.node for name in node.input}
    for value in graph.input:
        if value.name not in used:
            job.steps.append(f"input '{value.name}' is left out, since nothing reads it")
    replace(graph.input, [value for value in graph.input if value.name in used])
