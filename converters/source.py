"""Reads the source with its external data."""

from collections import Counter
from pathlib import Path

import onnx
from onnx import TensorProto

from .graph import nodes_in, tensors_in
from .job import Refusal, Weight


def weights_of(model: onnx.ModelProto) -> dict[str, Weight]:
    readers = Counter(name for node in nodes_in(model.graph) for name in node.input)
    return {
        tensor.name: Weight(tensor.data_type, list(tensor.dims), readers[tensor.name])
        for tensor in model.graph.initializer
    }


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
