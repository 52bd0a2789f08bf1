"""Reads the source with its external data."""

from collections.abc import Iterator
from pathlib import Path

import onnx
from onnx import TensorProto

from .job import Refusal
from .repairs import graphs_in


def tensors_in(model: onnx.ModelProto) -> Iterator[TensorProto]:
    nodes = [node for function in model.functions for node in function.node]
    for graph in graphs_in(model.graph):
        yield from graph.initializer
        for sparse in graph.sparse_initializer:
            yield from (sparse.values, sparse.indices)
        nodes.extend(graph.node)
    for node in nodes:
        for attribute in node.attribute:
            yield from (attribute.t, *attribute.tensors)


def load(path: Path) -> onnx.ModelProto:
    """onnx.load refuses data behind a link, which is how download caches keep it. The rule here is
    that of `onnx_external.cpp`: it lies in the model's folder, or in that which its link leads to.
    """
    model = onnx.load(path, format="protobuf", load_external_data=False)
    homes = [path.parent.resolve(), path.resolve().parent]
    for tensor in tensors_in(model):
        if tensor.data_location != TensorProto.EXTERNAL:
            continue
        stated = {entry.key: entry.value for entry in tensor.external_data}
        data = (path.parent / stated["location"]).resolve()
        if not any(data.is_relative_to(home) for home in homes):
            raise Refusal(f"the weights in {stated['location']} are outside the model's folder")
        with data.open("rb") as file:
            file.seek(int(stated.get("offset", 0)))
            tensor.raw_data = file.read(int(stated.get("length", 0)) or own_bytes(tensor))
        tensor.ClearField("data_location")
        del tensor.external_data[:]
    return model


def own_bytes(tensor: TensorProto) -> int:
    """Where no length is stated, the data runs to the file's end, unless there is none."""
    return 0 if 0 in tensor.dims else -1
