"""The layers of an ONNX graph that have weights, and the values that flow between them."""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import Any, NamedTuple

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, numpy_helper

from .. import reference
from ..reference import Tensors

Range = tuple[float, float]
NO_LAYER = "the model has no layer that its quantiser can put into int8"


class Layer(NamedTuple):
    node: NodeProto
    weights: TensorProto
    axis: int  # Of the weights: each index on it gets a scale of its own.

    @property
    def is_table(self) -> bool:
        return bool(self.node.op_type == "Gather")


def integer(node: NodeProto, name: str) -> int:
    return next((int(item.i) for item in node.attribute if item.name == name), 0)


def weighted_layers(model: onnx.ModelProto) -> list[Layer]:
    stored = {
        tensor.name: tensor
        for tensor in model.graph.initializer
        if tensor.data_type == TensorProto.FLOAT and len(tensor.dims) >= 2 and 0 not in tensor.dims
    }
    layers = []
    for node in model.graph.node:
        weights = node.input[0 if node.op_type == "Gather" else 1 :][:1]
        if node.domain or not weights or weights[0] not in stored:
            continue
        tensor = stored[weights[0]]
        is_matrix = len(tensor.dims) == 2
        axis = {
            "Conv": 0,
            "ConvTranspose": 1,
            "Gemm": 1 - integer(node, "transB"),
            "MatMul": 1 if is_matrix else None,
            "Gather": 0 if is_matrix and integer(node, "axis") == 0 else None,
        }.get(node.op_type)
        if axis is not None:
            layers.append(Layer(node, tensor, axis))
    return layers


def steps_and_scales(values: NDArray[Any], axis: int) -> tuple[NDArray[np.int8], NDArray[Any]]:
    """Symmetric, so that the values are about the steps times their scale."""
    others = tuple(other for other in range(values.ndim) if other != axis)
    peaks = np.abs(values).max(others, keepdims=True)
    scales = np.where(peaks > 1e-30, peaks / 127, 1).astype(np.float32)
    return np.rint(values / scales).astype(np.int8), scales.ravel()


def quantised_weights(layer: Layer) -> tuple[NDArray[np.int8], NDArray[Any]]:
    return steps_and_scales(numpy_helper.to_array(layer.weights), layer.axis)


def inner_values(model: onnx.ModelProto, samples: Iterable[Tensors]) -> Iterator[Tensors]:
    """For each sample, all the float32 inputs and outputs of the graph's nodes."""
    outputs = model.graph.output
    count, listed = len(outputs), {value.name for value in outputs}
    names = [name for node in model.graph.node for name in node.output]
    outputs.extend(onnx.ValueInfoProto(name=name) for name in names if name and name not in listed)
    session = onnxruntime.InferenceSession(model.SerializeToString(), reference.plain_options())
    del outputs[count:]
    for sample in samples:
        found = sample | reference.outputs_of(session, sample)
        yield {name: v for name, v in found.items() if getattr(v, "dtype", None) == np.float32}


def ranges_of(runs: Iterable[Tensors]) -> dict[str, Range]:
    """From the least to the greatest finite value, and with 0 in it. Clipping would lose the rare
    large values by which a detector finds something.
    """
    ranges: dict[str, Range] = {}
    for tensors in runs:
        for name, values in tensors.items():
            low, high = ranges.get(name, (0.0, 0.0))
            least, most = values.min(initial=low), values.max(initial=high)
            if not np.isfinite(most - least):
                finite = values[np.isfinite(values)]
                least, most = finite.min(initial=low), finite.max(initial=high)
            ranges[name] = float(least), float(most)
    return ranges


def scale_and_zero(span: Range) -> tuple[float, int]:
    """Of int8 values from -128 to 127."""
    scale = max(span[1] - span[0], 1e-12) / 255
    return scale, round(-128 - span[0] / scale)


class Link(NamedTuple):
    """An operator of any format."""

    name: str
    inputs: Sequence[Any]  # Without its constants.
    outputs: Sequence[Any]
    can_pass_int8: bool  # Such as a pool or a residual sum.


def int8_operators(links: Sequence[Link], layers: Set[str]) -> set[str]:
    """The weighted `layers`, and the operators that only carry values from some of them to others.
    What comes after the last one, such as a softmax or the decoding of boxes, stays in float.
    """
    written: set[Any] = set()
    after = []
    for link in links:
        follows = link.can_pass_int8 and bool(link.inputs) and written.issuperset(link.inputs)
        if link.name in layers or follows:
            after.append(link)
            written.update(link.outputs)
    chosen = set()
    wanted: set[Any] = set()
    for link in reversed(after):
        if link.name in layers or wanted.intersection(link.outputs):
            chosen.add(link.name)
            wanted.update(link.inputs)
    return chosen


def links_of(model: onnx.ModelProto, passing: Set[str]) -> list[Link]:
    """A sum with a constant would round that to int8 too, so it does not pass."""
    stored = {tensor.name for tensor in model.graph.initializer} | {""}
    links = []
    for node in model.graph.node:
        inputs = [name for name in node.input if name not in stored]
        is_whole = node.op_type not in ("Add", "Mul", "Concat") or inputs == list(node.input)
        links.append(Link(node.name, inputs, node.output, node.op_type in passing and is_whole))
    return links


def with_scales_by_axis(model: onnx.ModelProto) -> onnx.ModelProto:
    """They need operator set 13."""
    if next(item.version for item in model.opset_import if item.domain in ("", "ai.onnx")) >= 13:
        return model
    return onnx.version_converter.convert_version(model, 13)
