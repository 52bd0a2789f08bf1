"""A failing part as it goes into a bug report: described, and with nothing of the user's in it."""

import hashlib
import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

from .cutting import FLOATS, Graph, Part, settings_of
from .graph import graphs_in, nodes_in
from .job import origin_of
from .reference import Tensors

QUANTISED = {TensorProto.INT8, TensorProto.UINT8, TensorProto.INT16, TensorProto.UINT16}
QUANTISED |= {TensorProto.BFLOAT16, TensorProto.INT4, TensorProto.UINT4}


INDICES = {TensorProto.INT32, TensorProto.INT64, TensorProto.BOOL}
PRODUCTS = {"MatMul", "Gemm", "Einsum", "Conv"}


def weights_in(model: onnx.ModelProto) -> Iterator[TensorProto]:
    """Sizes, indices, masks and single numbers belong to the graph, and are not weights."""
    nodes = list(nodes_in(model.graph))
    settings = {name for node in nodes for name in settings_of(node)}
    scaled = {n for node in nodes if "Linear" in node.op_type for n in node.input}
    named = [(t.name, t) for graph in graphs_in(model.graph) for t in graph.initializer]
    named += [(node.output[0], item.t) for node in nodes for item in node.attribute]
    for name, tensor in named:
        is_numeric = tensor.data_type in FLOATS | QUANTISED or name in scaled
        if is_numeric and math.prod(tensor.dims) > 1 and name not in settings:
            yield tensor


def keeps_data(model: onnx.ModelProto) -> bool:
    """Whether it has what may be learnt, in a form for which no stand-in is made up."""
    nodes = list(nodes_in(model.graph))
    made_up = {tensor.name for tensor in weights_in(model)}
    tables = {node.input[0] for node in nodes if node.op_type.startswith("Gather")}
    tables |= {name for node in nodes if node.op_type in PRODUCTS for name in node.input}
    for graph in graphs_in(model.graph):
        for tensor in graph.initializer:
            is_plain = tensor.data_type in FLOATS | INDICES and tensor.name not in tables
            if not is_plain and tensor.name not in made_up and math.prod(tensor.dims) > 1:
                return True
    lists = (
        item.floats or item.strings or item.tensors
        for node in nodes
        for item in node.attribute
        if item.name != "activations"
    )
    return any(lists) or any(graph.sparse_initializer for graph in graphs_in(model.graph))


def noise_like(values: NDArray[Any], random: np.random.Generator) -> NDArray[Any]:
    """It keeps no more of them than their sign, which a variance or a logarithm needs."""
    least = 0 if (values >= 0).all() else -1
    if values.dtype.kind == "f":
        return np.asarray(random.uniform(least or 0.1, 1, values.shape)).astype(values.dtype)
    return random.integers(7 * least, 8, values.shape).astype(values.dtype)


def with_made_up_weights(part: Part) -> Part:
    model = onnx.ModelProto()
    model.CopyFrom(part.model)
    random = np.random.default_rng(0)
    for tensor in weights_in(model):
        values = noise_like(numpy_helper.to_array(tensor), random)
        tensor.CopyFrom(numpy_helper.from_array(values, tensor.name))
    return part._replace(model=model)


def with_made_up_inputs(part: Part) -> Part:
    """Indices and masks stay, since others might be out of range."""
    random = np.random.default_rng(1)
    inputs: Tensors = {
        name: noise_like(values, random) if values.dtype.kind == "f" else values
        for name, values in part.inputs.items()
    }
    return part._replace(inputs=inputs)


def write(model: onnx.ModelProto, label: str) -> str:
    """Gives the file's stem, which no other content gets: an earlier report may point to it."""
    # PyTorch notes the paths and lines of the user's code on every node.
    for graph in graphs_in(model.graph):
        for item in (graph, *graph.node, *graph.initializer, *graph.value_info):
            item.ClearField("doc_string")
            item.ClearField("metadata_props")
    used = {node.op_type for node in nodes_in(model.graph)}
    if not any(function.name in used for function in model.functions):
        model.ClearField("functions")
    stem = f"{label}-{hashlib.sha256(model.SerializeToString()).hexdigest()[:8]}"
    onnx.save(model, f"{stem}.onnx")
    return stem


def attribute_text(attribute: onnx.AttributeProto) -> str:
    value = helper.get_attribute_value(attribute)
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float):
        return f"{value:g}"
    if attribute.HasField("g") or attribute.HasField("t"):
        return "a graph" if attribute.HasField("g") else "a tensor"
    return str(value).replace(" ", "")[:80]


def describe(graph: Graph, index: int, op_types: dict[str, str]) -> dict[str, Any]:
    """A node that a rewrite made is described as the user's own, by `op_types`."""
    node = graph.nodes[index]
    inputs = [name for name in node.input if name]
    outputs = [name for name in node.output if name]
    values = graph.values([name for name in inputs + outputs if name not in graph.stored])

    def tensor(name: str) -> dict[str, Any]:
        if stored := graph.stored.get(name):
            kind = helper.tensor_dtype_to_np_dtype(stored.data_type)
            return {"name": name, "dtype": str(kind), "shape": [*stored.dims], "constant": True}
        if isinstance(values[name], list):
            return {"name": name, "dtype": "sequence", "shape": [len(values[name])]}
        return {"name": name, "dtype": str(values[name].dtype), "shape": values[name].shape}

    attributes = {item.name: attribute_text(item) for item in node.attribute}
    formals = []
    if not node.domain and settings_of(node):
        opset = next(item.version for item in graph.model.opset_import if not item.domain)
        formals = [formal.name for formal in onnx.defs.get_schema(node.op_type, opset).inputs]
    for formal, name in zip(formals, node.input, strict=False):
        if name in graph.stored and name in settings_of(node):
            listed = numpy_helper.to_array(graph.stored[name]).tolist()
            attributes[formal] = str(listed).replace(" ", "")[:80]
    origin = origin_of(node.name)
    if op_types.get(origin, node.op_type) != node.op_type:
        attributes["rewritten to"] = node.op_type
    return {
        "name": origin,
        "op_type": op_types.get(origin, node.op_type),
        "attributes": attributes,
        "inputs": [tensor(name) for name in inputs],
        "outputs": [tensor(name) for name in outputs],
    }
